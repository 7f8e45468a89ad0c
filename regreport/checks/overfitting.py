"""A plain fit that does much worse on held-out rows than on its own."""

from typing_extensions import TypedDict

from regreport.checks.finding import Facts, Finding, Limits, Status, graded, on_folds
from regreport.prediction.comparison import Comparison

# Held-out loss over training loss.
OVERFIT_RATIOS = Limits(caution=1.3, fail=1.5)
# Where nearly everything is explained, a ratio matters only if the gap is this share of the baseline's loss,
_MATERIAL_GAP = 0.02
# or if the fit itself expects this much worse of new rows.
_GROSS_OPTIMISM = 2
# A fit with no more coefficients has no simpler rival to offer.
_FEW_COEFFICIENTS = 3
_PENALIZED = ("lasso", "ridge", "elastic_net")


class OverfittingEvidence(TypedDict):
    train: float
    held_out: float
    ratio: float | None
    better: str | None
    """The best penalized model."""
    gain: float | None
    """The share of the held-out loss that it saves."""


@on_folds
def check_overfitting(facts: Facts, comparison: Comparison) -> Finding[OverfittingEvidence]:
    plain, fit = comparison.plain, facts.fit
    if fit and fit.exact:
        return Finding(Status.SKIPPED, "exact_fit")
    if fit is None or plain not in comparison.scored:
        return Finding(Status.SKIPPED, facts.why_no_fit)

    train, held_out = comparison.mean_loss(plain, "train"), comparison.mean_loss(plain)
    ratio, optimism = held_out / max(train, 1e-300), fit.optimism
    gap = (held_out - train) / comparison.mean_loss("baseline")
    status = Status.PASS
    if (gap > _MATERIAL_GAP or optimism > _GROSS_OPTIMISM) and len(fit.coef) > _FEW_COEFFICIENTS:
        # Folds train on fewer rows than the reported fit has, so they overstate its overfitting.
        status = graded(min(ratio, optimism), OVERFIT_RATIOS)

    penalized = [name for name in _PENALIZED if name in comparison.scored]
    better = comparison.best_of(penalized) if penalized else None
    gain = 1 - comparison.mean_loss(better) / held_out if better else None
    evidence = OverfittingEvidence(train=train, held_out=held_out, ratio=ratio, better=better, gain=gain)
    return Finding(status, evidence=evidence)
