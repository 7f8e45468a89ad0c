"""How strong an unmeasured confounder would have to be to explain an effect away."""

import math

from regreport.findings.question.records import Confounder, Contrast
from regreport.fitting.fit import Fit

# Above this risk an odds ratio overstates the risk ratio, and its square root is closer (VanderWeele, 2017).
_COMMON = 0.15


def confounder_of(fit: Fit, contrast: Contrast, classical_error: float, adjusters: list[str]) -> Confounder | None:
    estimate, low, high = contrast["estimate"], contrast["low"], contrast["high"]
    if estimate is None or low is None or high is None or not math.isfinite(estimate) or fit.exact:
        return None
    nearer_end = min(abs(low), abs(high)) if low * high > 0 else math.nan
    if not fit.link.is_identity:
        power = 0.5 if fit.link.scale == "log_odds" and _is_common(fit) else 1.0
        for_estimate, for_interval = (e_value(power * size) for size in (abs(estimate), nearer_end))
        return Confounder(measure="e_value", for_estimate=for_estimate, for_interval=for_interval)

    # The bias formula uses the classical standard error, whichever errors the interval has.
    unit = classical_error * math.sqrt(fit.df_residual)
    for_estimate, for_interval = (robustness_value(size / unit) for size in (abs(estimate), nearer_end))
    found = Confounder(measure="robustness_value", for_estimate=for_estimate, for_interval=for_interval)
    if strongest := next((name for name in fit.strength if name in adjusters), None):
        test, _ = fit.feature_tests[strongest]
        explained = test.statistic * test.df
        found["strongest"], found["strongest_share"] = strongest, explained / (explained + fit.df_residual)
    return found


def e_value(log_ratio: float) -> float:
    ratio = math.exp(min(log_ratio, 300))
    return ratio + math.sqrt(ratio * (ratio - 1))


def robustness_value(partial_f: float) -> float:
    """Return the robustness value, given Cohen's partial f of the part of the estimate to be explained away."""
    return (math.sqrt(partial_f**4 + 4 * partial_f**2) - partial_f**2) / 2


def _is_common(fit: Fit) -> bool:
    study = fit.study
    weights = study.row_weights
    share = study.numeric_y.mean() if weights is None else study.numeric_y @ weights / weights.sum()
    return bool(share > _COMMON * fit.link.bounds[1])
