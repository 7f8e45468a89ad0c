"""The checks that only a class target has."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from regreport.checks.bands import equal_bands
from regreport.checks.finding import Facts, Finding, Status, graded
from regreport.runtime.arrays import Mask, Vector

# The rarest class's share of an even split, below which to caution and to fail (10% and 2% of two classes).
BALANCE_SHARES = (0.2, 0.04)
# With this many rows, a class can be learned however small its share.
ENOUGH_ROWS = 200
# Typical gap between predicted and observed shares, beyond chance.
CALIBRATION_GAPS = (0.04, 0.08)


@dataclass(frozen=True, eq=False)
class Bins:
    """Rows in equal groups by predicted probability."""

    count: Vector
    predicted: Vector
    observed: Vector
    std_error: Vector


def probability_bins(chance: Vector, happened: Mask, most: int = 10) -> Bins:
    band = equal_bands(chance, min(most, len(chance) // 15))
    count = np.bincount(band)
    predicted, observed, variance = (
        np.bincount(band, part) / count for part in (chance, happened, chance * (1 - chance))
    )
    return Bins(count, predicted, observed, np.sqrt(variance / count))


def check_separation(facts: Facts) -> Finding:
    if not (found := facts.separation):
        return Finding(Status.PASS) if facts.fit else Finding(Status.SKIPPED, "no_fit")
    evidence = {"levels": found.levels[:20], "class": found.separated_class, "firth": facts.fit is not None}
    return Finding(Status.FAIL, features=found.features, evidence=evidence)


def check_class_balance(facts: Facts) -> Finding:
    counts = np.bincount(facts.study.y)
    rarest, status = int(counts.min()), Status.PASS
    if (evenness := rarest / counts.mean()) < BALANCE_SHARES[0]:
        status = Status.FAIL if evenness < BALANCE_SHARES[1] and rarest < ENOUGH_ROWS else Status.CAUTION
    evidence = {"class": facts.study.classes[int(counts.argmin())], "rows": rarest, "share": rarest / counts.sum()}
    return Finding(status, evidence={**evidence, "majority_share": counts.max() / counts.sum()})


def check_calibration(facts: Facts) -> Finding:
    comparison = facts.comparison
    if comparison is None or "cv" not in comparison.kept:
        return Finding(Status.SKIPPED, "no_folds")
    name, kept = comparison.featured, comparison.kept["cv"]
    chances, y = kept.predicted[comparison.scored.index(name)], facts.study.y[kept.index]
    results = []
    for k in range(len(chances) == 2, len(chances)):
        bins = probability_bins(chances[k], y == k)
        # One surprise in a group of near-certain rows is allowed for.
        variance, gaps = bins.std_error**2 + 1 / bins.count**2, (bins.observed - bins.predicted) ** 2
        excess = np.sqrt(max(np.average(gaps - variance, weights=bins.count), 0))
        results.append((float(special.chdtrc(len(gaps) + 1, (gaps / variance).sum())), float(excess)))
    p_value, gap = min(results)
    p_value = min(1.0, p_value * len(results))
    return Finding(graded(gap, *CALIBRATION_GAPS, p_value), evidence={"model": name, "gap": gap, "p_value": p_value})
