"""Whether any model predicts held-out rows better than the baseline."""

from typing_extensions import TypedDict

from regreport.checks.finding import Finding, Status
from regreport.fitting.model import FittedModel
from regreport.prediction.comparison import Comparison

# On pure noise, the overall test's p-value falls below this once in two hundred times.
SIGNAL_P = 0.005


class SignalEvidence(TypedDict):
    best: str
    gain: float | None
    """The share of the baseline's cross-validated loss that the best model saves."""
    p_value: float | None
    """Of the overall test on all rows."""


def check_signal(model: FittedModel, comparison: Comparison) -> Finding[SignalEvidence]:
    fit, best = model.fit, comparison.best_of(comparison.rivals)
    evidence = SignalEvidence(
        best=best,
        gain=1 - comparison.mean_loss(best) / comparison.mean_loss("baseline"),
        p_value=fit.overall.p_value if fit else None,
    )
    if comparison.recommended != "baseline":
        return Finding(Status.PASS, evidence=evidence)
    fit_finds_signal = fit is not None and (fit.exact or fit.overall.p_value < SIGNAL_P)
    return Finding(Status.CAUTION if fit_finds_signal or model.separation else Status.FAIL, evidence=evidence)
