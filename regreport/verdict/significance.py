"""Which features have an association that both kinds of error support."""

from collections.abc import Mapping

import numpy as np

from regreport.inference.estimates import Estimates


def p_values(estimates: Estimates) -> dict[str, float]:
    """For each feature, the larger of its classical and robust p-values."""
    larger = {name: np.max([test.p_value for test in tests]) for name, tests in estimates.feature_tests.items()}
    return {name: float(np.nan_to_num(p_value, nan=1.0)) for name, p_value in larger.items()}


def after_holm(p_by_feature: Mapping[str, float], level: float) -> list[str]:
    """Written out because statsmodels' version runs the garbage collector, which takes longer than the analysis."""
    ordered = sorted(p_by_feature, key=p_by_feature.__getitem__)
    passes = [p_by_feature[name] * (len(ordered) - rank) < 1 - level for rank, name in enumerate(ordered)]
    return ordered[: [*passes, False].index(False)]


def supported(estimates: Estimates) -> list[str]:
    """Strongest first."""
    holding = after_holm(p_values(estimates), estimates.level)
    return [name for name in estimates.strength if name in holding]
