"""One file per topic: facts in, a finding out. The templates word the findings."""

from collections.abc import Callable

from regreport.checks import (
    classes,
    collinearity,
    errors,
    fitting,
    independence,
    influence,
    leakage,
    linearity,
    quality,
    size,
)
from regreport.checks.finding import Facts, Finding
from regreport.families import FAMILIES
from regreport.runtime.threads import in_threads

Check = Callable[[Facts], Finding]

# In the order of the report: the data first, then the fit, then prediction.
CHECKS: dict[str, Check] = {
    "data_quality": quality.check_data_quality,
    "leakage": leakage.check_leakage,
    "missing_data": size.check_missing_data,
    "sample_size": size.check_sample_size,
    "separation": classes.check_separation,
    "class_balance": classes.check_class_balance,
    "linearity": linearity.check_linearity,
    "independence": independence.check_independence,
    "constant_variance": errors.check_constant_variance,
    "influence": influence.check_influence,
    "collinearity": collinearity.check_collinearity,
    "normality": errors.check_normality,
    "calibration": classes.check_calibration,
    "signal": fitting.check_signal,
    "overfitting": fitting.check_overfitting,
    "underfitting": fitting.check_underfitting,
}
# These run only for the families that name them.
_OF_SOME_FAMILIES = {name for family in FAMILIES.values() for name in family.checks}
# On fewer rows threads gain nothing; on more, the checks' per-row vectors would all be in memory at once.
_THREADED_ROWS = range(10_000, 2_000_000)


def run_checks(facts: Facts) -> dict[str, Finding]:
    names = [name for name in CHECKS if name not in _OF_SOME_FAMILIES or name in facts.study.family.checks]
    each = in_threads if len(facts.study) in _THREADED_ROWS else map
    return dict(zip(names, each(lambda name: CHECKS[name](facts), names), strict=True))
