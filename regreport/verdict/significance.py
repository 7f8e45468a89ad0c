"""Which features have an association that both kinds of error support."""

from collections.abc import Mapping

import numpy as np
from scipy import special

from regreport.inference.estimates import Estimates, Robust
from regreport.inference.hypotheses import NORMAL_DF, f_test

_NEGLIGIBLE_EXCESS = 1.05
_GOOD_FIT_P = 0.1
# A few cells can fit by luck, so taking their dispersion as known costs this factor on the p-value.
_SURCHARGE = 10


def p_values(estimates: Estimates) -> dict[str, float]:
    """For each feature, the largest p-value of the tests that a claim must pass."""
    excess = estimates.guard.excess
    found = {}
    for name, (classical, robust) in estimates.feature_tests.items():
        fair = (
            f_test(robust.statistic * excess, robust.df, robust.df_residual) if excess > _NEGLIGIBLE_EXCESS else robust
        )
        guarded = fair.p_value
        if _varies_as_its_family(estimates.guard):
            guarded = min(guarded, _SURCHARGE * f_test(robust.statistic, robust.df, NORMAL_DF).p_value)
        found[name] = float(np.nan_to_num(np.max([classical.p_value, guarded]), nan=1.0))
        if found[name] < 1 - estimates.level:
            found[name] = max(found[name], estimates.deviance_p_value(name))
    return found


def _varies_as_its_family(guard: Robust) -> bool:
    """Of a small table of counts, whose few degrees of freedom would otherwise hide the plainest difference."""
    if guard.kind != "quasi" or guard.df == NORMAL_DF:
        return False
    return bool(special.chdtrc(guard.df, guard.df * guard.meat[0, 0]) > _GOOD_FIT_P)


def after_holm(p_by_feature: Mapping[str, float], level: float) -> list[str]:
    """Written out because statsmodels' version runs the garbage collector, which takes longer than the analysis."""
    ordered = sorted(p_by_feature, key=p_by_feature.__getitem__)
    passes = [p_by_feature[name] * (len(ordered) - rank) < 1 - level for rank, name in enumerate(ordered)]
    return ordered[: [*passes, False].index(False)]


def supported(estimates: Estimates) -> list[str]:
    """Strongest first."""
    holding = after_holm(p_values(estimates), estimates.level)
    return [name for name in estimates.strength if name in holding]
