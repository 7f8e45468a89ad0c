"""Which features have an association that both kinds of error support."""

from collections.abc import Mapping

import numpy as np

from regreport.inference.estimates import Estimates
from regreport.inference.hypotheses import f_test

_NEGLIGIBLE_EXCESS = 1.05


def p_values(estimates: Estimates) -> dict[str, float]:
    """For each feature, the larger of its classical and robust p-values."""
    excess = estimates.guard.excess
    found = {}
    for name, (classical, robust) in estimates.feature_tests.items():
        fair = (
            f_test(robust.statistic * excess, robust.df, robust.df_residual) if excess > _NEGLIGIBLE_EXCESS else robust
        )
        found[name] = float(np.nan_to_num(np.max([classical.p_value, fair.p_value]), nan=1.0))
    return found


def after_holm(p_by_feature: Mapping[str, float], level: float) -> list[str]:
    """Written out because statsmodels' version runs the garbage collector, which takes longer than the analysis."""
    ordered = sorted(p_by_feature, key=p_by_feature.__getitem__)
    passes = [p_by_feature[name] * (len(ordered) - rank) < 1 - level for rank, name in enumerate(ordered)]
    return ordered[: [*passes, False].index(False)]


def supported(estimates: Estimates) -> list[str]:
    """Strongest first."""
    holding = after_holm(p_values(estimates), estimates.level)
    return [name for name in estimates.strength if name in holding]
