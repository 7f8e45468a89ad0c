"""Counts that vary more than their family allows, so that its classical errors are too small."""

from scipy import special
from typing_extensions import TypedDict

from regreport.checks.finding import Finding, Limits, graded, on_residuals
from regreport.fitting.fit import Fit
from regreport.fitting.model import FittedModel

# Standard errors are too small by the square root of the dispersion.
DISPERSIONS = Limits(caution=1.3, fail=2.0)


class OverdispersionEvidence(TypedDict):
    dispersion: float
    """Pearson's chi-squared over its degrees of freedom."""
    p_value: float


def check_overdispersion(model: FittedModel) -> Finding[OverdispersionEvidence]:
    """Test Pearson's dispersion. The family fixes the variance, so one degree of freedom is enough."""
    return on_residuals(_dispersion, fewest_df=1)(model)


def _dispersion(fit: Fit) -> Finding[OverdispersionEvidence]:
    chi_squared = fit.study.total(fit.residuals**2)
    evidence = OverdispersionEvidence(
        dispersion=chi_squared / fit.df_residual, p_value=float(special.chdtrc(fit.df_residual, chi_squared))
    )
    return Finding(graded(evidence["dispersion"], DISPERSIONS, evidence["p_value"]), evidence=evidence)
