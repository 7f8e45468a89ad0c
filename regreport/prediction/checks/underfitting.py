"""A more flexible model that clearly beats the plain fit."""

from typing_extensions import TypedDict

from regreport.checks.finding import Facts, Finding, Limits, Status, graded, on_folds
from regreport.data.study import Study
from regreport.prediction.comparison import Comparison
from regreport.prediction.models.base import Model
from regreport.spec.settings import FLEXIBLE_MODELS

UNDERFIT_GAINS = Limits(caution=0.03, fail=0.1)
# A saving of this share of the loss earns a caution even where chance could give it.
_LARGE_GAIN = 0.15


class UnderfittingEvidence(TypedDict):
    best: str
    """Of the more flexible models; or `reported` or `refit`, for the reported model or its refit with curves."""
    gain: float
    """The share of the plain fit's held-out loss that it saves."""


@on_folds
def check_underfitting(facts: Facts, comparison: Comparison) -> Finding[UnderfittingEvidence]:
    plain = comparison.plain
    if plain not in comparison.scored:
        return Finding(Status.SKIPPED, facts.why_no_fit)
    flexible = [name for name in comparison.scored if _can_bend(comparison.models[name])]
    if not flexible:
        return Finding(Status.SKIPPED, "no_flexible")

    best = comparison.best_of(flexible)
    gain = 1 - comparison.mean_loss(best) / (comparison.mean_loss(plain) or 1)
    # A model that wins only because the plain fit overfits has found no shape that it missed.
    linear = comparison.best_of([name for name in comparison.rivals if name not in flexible])
    status = Status.PASS
    if comparison.is_clearly_worse(plain, best) and comparison.is_clearly_worse(linear, best):
        status = graded(gain, UNDERFIT_GAINS)
    elif comparison.mean_loss(best) < (1 - _LARGE_GAIN) * comparison.mean_loss(linear) and not _is_exact(facts):
        status = Status.CAUTION
    return Finding(status, evidence=UnderfittingEvidence(best=best, gain=gain))


def _is_exact(facts: Facts) -> bool:
    return facts.fit is not None and facts.fit.misses_nothing


def with_refit(
    finding: Finding[UnderfittingEvidence], study: Study, name: str, plain_error: float, own_error: float
) -> Finding[UnderfittingEvidence]:
    """A pass gives way to a fit with a much lower leave-one-out error. That flatters a search, so it only cautions."""
    if finding.status != Status.PASS or not plain_error > 0:
        return finding
    ratio = own_error / plain_error
    gain = 1 - (ratio if study.classes else ratio**2)
    if gain > _LARGE_GAIN:
        return Finding(Status.CAUTION, evidence=UnderfittingEvidence(best=name, gain=gain))
    return finding


def _can_bend(model: Model) -> bool:
    if model.name == "polynomial":
        # With a limit, it had no second degree to try.
        return "limit" not in model.params
    return model.name in ("additive", *FLEXIBLE_MODELS)
