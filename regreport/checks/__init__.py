"""One file per check: facts in, a finding with typed evidence out. The report words the findings."""

from collections.abc import Callable, Sequence
from typing import Any

from regreport.checks.censoring import check_censoring
from regreport.checks.class_balance import check_class_balance
from regreport.checks.collinearity import check_collinearity
from regreport.checks.constant_variance import check_constant_variance
from regreport.checks.data_quality import check_data_quality
from regreport.checks.finding import Facts, Finding
from regreport.checks.independence import check_independence
from regreport.checks.influence import check_influence
from regreport.checks.leakage import check_leakage
from regreport.checks.linearity import check_linearity
from regreport.checks.missing_data import check_missing_data
from regreport.checks.normality import check_normality
from regreport.checks.overdispersion import check_overdispersion
from regreport.checks.sample_size import check_sample_size
from regreport.checks.separation import check_separation
from regreport.fitting.families import FAMILIES
from regreport.fitting.families.family import Family
from regreport.prediction.checks.calibration import check_calibration
from regreport.prediction.checks.overfitting import check_overfitting
from regreport.prediction.checks.signal import check_signal
from regreport.prediction.checks.underfitting import check_underfitting
from regreport.runtime.threads import THREADED_ROWS, in_threads

# In the order of the report: the data first, then the fit, then prediction.
# The schema takes each check's evidence from its return annotation.
CHECKS: dict[str, Callable[[Facts], Finding[Any]]] = {
    "data_quality": check_data_quality,
    "leakage": check_leakage,
    "censoring": check_censoring,
    "missing_data": check_missing_data,
    "sample_size": check_sample_size,
    "separation": check_separation,
    "class_balance": check_class_balance,
    "linearity": check_linearity,
    "independence": check_independence,
    "constant_variance": check_constant_variance,
    "overdispersion": check_overdispersion,
    "influence": check_influence,
    "collinearity": check_collinearity,
    "normality": check_normality,
    "calibration": check_calibration,
    "signal": check_signal,
    "overfitting": check_overfitting,
    "underfitting": check_underfitting,
}
# These run only for the families that name them.
_OF_SOME_FAMILIES = {name for family in FAMILIES for name in family.checks}
# These are about the models that predict.
OF_PREDICTIONS = ("calibration", "signal", "overfitting", "underfitting")
# Those that call for robust errors.
OF_THE_VARIANCE = ("constant_variance", "overdispersion")


def checks_for(family: Family) -> list[str]:
    return [name for name in CHECKS if name not in _OF_SOME_FAMILIES or name in family.checks]


def run_checks(facts: Facts, names: Sequence[str]) -> dict[str, Finding[Any]]:
    each = in_threads if len(facts.study) in THREADED_ROWS else map
    return dict(zip(names, each(lambda name: CHECKS[name](facts), names), strict=True))
