"""What held-out rows say of the plain fit: no signal, too flexible, or too rigid."""

from collections.abc import Callable
from functools import wraps

import numpy as np

from regreport.checks.finding import Facts, Finding, Status, graded
from regreport.prediction.comparison import Comparison
from regreport.spec.settings import FLEXIBLE_MODELS

# On pure noise the overall test passes this one time in two hundred.
SIGNAL_P = 0.005
# Held-out loss over training loss, for a caution and for a fail.
OVERFIT_RATIOS = (1.3, 1.5)
# The share of the plain fit's held-out loss that a more flexible model saves.
UNDERFIT_GAINS = (0.03, 0.1)


def _on_folds(check: Callable[[Facts, Comparison], Finding]) -> Callable[[Facts], Finding]:
    @wraps(check)
    def guarded(facts: Facts) -> Finding:
        comparison = facts.comparison
        if comparison is None or "cv" not in comparison.moments_by_part:
            return Finding(Status.SKIPPED, "no_folds")
        return check(facts, comparison)

    return guarded


@_on_folds
def check_signal(facts: Facts, comparison: Comparison) -> Finding:
    best = comparison.best_of(comparison.rivals)
    p_value = facts.fit.overall.p_value if facts.fit else np.nan
    gain = 1 - comparison.mean_loss(best) / comparison.mean_loss("baseline")
    evidence = {"best": best, "gain": gain, "p_value": p_value}
    if comparison.recommended != "baseline":
        return Finding(Status.PASS, evidence=evidence)
    found = p_value < SIGNAL_P or facts.separation or (facts.fit and facts.fit.exact)
    return Finding(Status.CAUTION if found else Status.FAIL, evidence=evidence)


@_on_folds
def check_overfitting(facts: Facts, comparison: Comparison) -> Finding:
    plain, fit = comparison.plain, facts.fit
    if fit is None or plain not in comparison.scored or fit.exact:
        return Finding(Status.SKIPPED, "exact_fit" if fit and fit.exact else facts.why_no_fit)
    train, held_out = comparison.mean_loss(plain, "train"), comparison.mean_loss(plain)
    ratio = held_out / max(train, 1e-300)
    # Folds train on fewer rows than the reported fit has, so they overstate its overfitting.
    own = fit.optimism
    gap = (held_out - train) / comparison.mean_loss("baseline")
    status = graded(min(ratio, own), *OVERFIT_RATIOS) if (gap > 0.02 or own > 2) and len(fit.coef) > 3 else Status.PASS
    penalized = [name for name in ("lasso", "ridge", "elastic_net") if name in comparison.scored]
    better = comparison.best_of(penalized) if penalized else None
    gain = 1 - comparison.mean_loss(better) / held_out if better else None
    return Finding(
        status, evidence={"train": train, "held_out": held_out, "ratio": ratio, "better": better, "gain": gain}
    )


@_on_folds
def check_underfitting(facts: Facts, comparison: Comparison) -> Finding:
    plain = comparison.plain
    flexible = [
        name
        for name in comparison.scored
        if name in FLEXIBLE_MODELS or (name == "polynomial" and "limit" not in comparison.models[name].params)
    ]
    if plain not in comparison.scored or not flexible:
        return Finding(Status.SKIPPED, "no_flexible" if plain in comparison.scored else facts.why_no_fit)
    best = comparison.best_of(flexible)
    gain = 1 - comparison.mean_loss(best) / (comparison.mean_loss(plain) or 1)
    # A model that wins only because the plain fit overfits has found no shape that it missed.
    linear = comparison.best_of([name for name in comparison.rivals if name not in flexible])
    is_better = comparison.is_clearly_worse(plain, best) and comparison.is_clearly_worse(linear, best)
    return Finding(graded(gain, *UNDERFIT_GAINS) if is_better else Status.PASS, evidence={"best": best, "gain": gain})
