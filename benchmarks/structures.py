"""Simulated datasets whose right model is not the plain one, and sound ones that tempt a step of the search.

Columns have names that say nothing, but where the name is the only evidence that there could be.
"""

from functools import partial

import numpy as np
import pandas as pd
from scipy.signal import lfilter

from benchmarks.scenarios import base, sound


def two_features(random, n):
    return pd.DataFrame({"a": random.normal(size=n), "b": random.normal(size=n)})


def exposure(random, n):
    frame = two_features(random, n).assign(s=random.lognormal(6, 1.2, n).round() + 1)
    return frame.assign(y=random.poisson(frame.s * np.exp(-4 + 0.4 * frame.a)))


def trials(random, n):
    frame = two_features(random, n).assign(s=random.integers(3, 40, n))
    return frame.assign(y=random.binomial(frame.s, 1 / (1 + np.exp(-1.2 * frame.a))))


def failures(random, n):
    frame = trials(random, n)
    return frame.assign(not_y=frame.s - frame.y).drop(columns="s")


def frequencies(random, n):
    cases = pd.DataFrame({name: random.choice(list("pqr"), 5 * n) for name in "ab"})
    cases["y"] = np.where((cases.a == "q") + random.logistic(size=5 * n) > 0, "yes", "no")
    return cases.value_counts().rename("s").reset_index()


def panel(random, n, slope=1.0):
    """The units with more of `a` have less of y, and within each, more of it goes with more."""
    unit, year = np.divmod(np.arange(n - n % 5), 5)
    level = random.normal(size=n // 5)[unit]
    frame = two_features(random, len(unit)).assign(k=unit + 1, year=2001 + year)
    frame["a"] += 2 * level
    return frame.assign(y=slope * frame.a - 4 * level + random.normal(size=len(unit)))


def long_panel(random, n, units=6, slope=1.0):
    """A few series at different levels, in which `a` and the errors both linger."""
    periods = n // units
    a, errors = lfilter([1], [1, -0.7], random.normal(size=(2, units, periods + 20)))[:, :, 20:].reshape(2, -1)
    unit, year = np.divmod(np.arange(units * periods), periods)
    frame = two_features(random, len(unit)).assign(a=a, k=np.array(list("pqrstuvwz"))[unit], year=1901 + year)
    return frame.assign(y=slope * a + random.normal(0, 20, units)[unit] + errors)


def three_series(random, n):
    return long_panel(random, n, units=3)


def coded(random, n):
    frame = two_features(random, n).assign(k=random.integers(1, 5, n))
    return frame.assign(y=frame.a + np.array([0, 0, 2, -1, 1.0])[frame.k] + random.normal(size=n))


def cut(random, n):
    frame = sound(random, n)
    return frame.assign(k=(frame.y > 21).astype(int))


def rate(random, n):
    frame = two_features(random, n).assign(s=random.integers(50, 5000, n))
    y = np.exp(5 + frame.a / 2 + random.normal(0, 0.5, n)).round(1)
    return frame.assign(k=(y / frame.s).round(5), y=y)


def part(random, n):
    frame = two_features(random, n)
    y = random.poisson(np.exp(3.5 + frame.a / 2))
    return frame.assign(y_at_night=random.binomial(y, 0.3), y=y)


def survival_times(random, n):
    frame = two_features(random, n)
    event, end = random.exponential(np.exp(frame.a)), random.uniform(0, 3, n)
    return frame.assign(censored=(end < event).astype(int), y=np.minimum(event, end))


def counts(random, n):
    frame = two_features(random, n)
    return frame.assign(y=random.poisson(np.exp(0.7 + 0.6 * frame.a)))


def overdispersed_counts(random, n):
    frame = two_features(random, n)
    return frame.assign(y=random.poisson(np.exp(1.2 + 0.6 * frame.a) * random.gamma(1.5, 1 / 1.5, n)))


def power_law(random, n, noise=0.4):
    frame = two_features(random, n).assign(a=random.lognormal(2, 1.5, n))
    return frame.assign(y=3 * frame.a**0.7 * random.lognormal(0, noise, n))


def tight_power_law(random, n):
    return power_law(random, n, noise=0.02)


def batch(random, n):
    """A tenth of the rows lie far out on `a` and off the line, where they hide each other."""
    frame = two_features(random, n)
    frame["y"] = frame.a + random.normal(size=n)
    frame.loc[: n // 10 - 1, ["a", "y"]] = random.normal([7, -8], 0.5, (n // 10, 2))
    return frame


def curve(random, n):
    frame = two_features(random, n)
    return frame.assign(y=frame.a + frame.b**2 + random.normal(size=n))


def heavy_tails(random, n):
    frame, mean = base(random, n)
    return frame.assign(y=mean + random.standard_t(5, n))


def whole_measurements(random, n):
    """The target is always below `age`, and rises with it."""
    frame = two_features(random, n).assign(age=random.integers(30, 70, n))
    return frame.assign(y=(5 + 0.2 * frame.age + frame.a + random.normal(0, 2, n)).round().clip(lower=0))


def factorial(random, n):
    dose, arm = np.divmod(np.arange(n), 4)
    return pd.DataFrame({"level": dose + 1, "arm": np.array(list("pqrs"))[arm]}).assign(
        y=10 + dose / n * 8 + (arm == 1) + random.normal(size=n)
    )


def skewed_noise(random, n):
    return pd.DataFrame(random.lognormal(size=(n, 5)), columns=[*"abcd", "y"])


def count_noise(random, n):
    frame = pd.DataFrame(random.lognormal(size=(n, 4)), columns=list("abcd"))
    return frame.assign(y=random.negative_binomial(1, 0.3, n))


def collinear_noise(random, n):
    X = random.normal(size=(n, 1)) + random.normal(0, 0.2, (n, 4))
    return pd.DataFrame(X, columns=list("abcd")).assign(y=random.normal(size=n))


def panel_noise(random, n):
    unit = np.arange(n - n % 5) // 5
    a, b, y = random.normal(size=(3, n // 5))[:, unit] + random.normal(size=(3, len(unit)))
    return pd.DataFrame({"k": unit + 1, "year": 2001 + np.arange(len(unit)) % 5, "a": a, "b": b, "y": y})


def cells_of_noise(random, n, spread=0.0, is_of_trials=False):
    """A table of 10 to 16 cells with about `n` cases each. `spread` makes them vary more than their family does."""
    rows, columns = [(2, 5), (3, 4), (2, 7), (3, 5), (4, 4)][random.integers(5)]
    row, column = np.divmod(np.arange(rows * columns), columns)
    frame = pd.DataFrame({"a": np.array(list("pqrs"))[row], "b": np.array(list("tuvwxyz"))[column]})
    size, odds = random.integers(n // 2, 2 * n, len(frame)), 0.5 * random.lognormal(0, spread, len(frame))
    if is_of_trials:
        return frame.assign(trials=size, y=random.binomial(size, odds / (1 + odds)))
    return frame.assign(population=100 * size, y=random.poisson(size * odds))


# Each with the reported settings that it needs (None for any), and the true slope of `a` on the reported scale.
STRUCTURES = {
    "An exposure": (exposure, {"exposure": "s"}, 0.4),
    "Trials": (trials, {"trials": "s"}, 1.2),
    "Failures": (failures, {"failures": "not_y"}, 1.2),
    "A table of frequencies": (frequencies, {"frequency": "s"}, None),
    "A panel": (panel, {"absorb": ["k"]}, 1.0),
    "Six long series": (long_panel, {"absorb": ["k"]}, 1.0),
    "Three long series": (three_series, {"time": "year"}, 1.0),
    "A code": (coded, {"categorical": ["k"]}, 1.0),
    "A cut of the target": (cut, {"exclude": ["k"]}, 1.5),
    "A rate made from the target": (rate, {"exclude": ["k"]}, 0.5),
    "A part of the target": (part, {"exclude": ["y_at_night"]}, None),
    "Counts": (counts, {"family": "poisson"}, 0.6),
    "Overdispersed counts": (overdispersed_counts, {"family": "negbin"}, 0.6),
    "A power law": (power_law, {"formula": "log(y) ~ log(a) + b"}, 0.7),
    "A tight power law": (tight_power_law, {"formula": "log(y) ~ log(a) + b"}, 0.7),
    "A batch of outliers": (batch, {"drop_rows": None}, 1.0),
    "A curve": (curve, {"formula": None}, 1.0),
}
TEMPTING = {"Heavy tails": heavy_tails, "Whole measurements": whole_measurements, "A factorial experiment": factorial}
NOISE = {
    "Skewed noise": skewed_noise,
    "Counts of noise": count_noise,
    "Collinear noise": collinear_noise,
    "A panel of noise": panel_noise,
    "Long series of noise": partial(long_panel, slope=0.0),
    "A small table of counts": cells_of_noise,
    "A small table of overdispersed counts": partial(cells_of_noise, spread=0.4),
    "A small table of trials": partial(cells_of_noise, is_of_trials=True),
    "A small table of overdispersed trials": partial(cells_of_noise, spread=0.5, is_of_trials=True),
}
