"""Simulated datasets: sound ones, and ones with a single planted fault. Each takes a generator and a row count."""

import numpy as np
import pandas as pd
from scipy.signal import lfilter


def base(random, n):
    """Three correlated numbers, a uniform one and a category; the mean of y has SD 2."""
    shared = random.normal(size=n)
    frame = pd.DataFrame({name: 0.5 * shared + 0.87 * random.normal(size=n) for name in ("a", "b", "c")})
    frame["u"] = random.uniform(1, 10, n)
    frame["kind"] = random.choice(["p", "q", "r"], n)
    return frame, 20 + 1.5 * frame.a - frame.b + 0.3 * frame.u + (frame.kind == "q")


def with_errors(errors):
    def scenario(random, n):
        frame, mean = base(random, n)
        return frame.assign(y=mean + errors(random, frame))

    return scenario


def normal(random, frame):
    return random.normal(size=len(frame))


def added(term):
    return with_errors(lambda random, frame: term(frame) + normal(random, frame))


def walk(random, n, memory=1.0):
    return lfilter([1], [1, -memory], random.normal(size=n))


def days(n):
    return pd.date_range("2015-01-01", periods=n)


sound = with_errors(normal)


def skewed_features(random, n):
    X = random.lognormal(size=(n, 4))
    return pd.DataFrame(X, columns=list("abcd")).assign(y=X @ [1, -1, 2, 0] + random.normal(size=n))


def ten_features(random, n):
    X = random.normal(size=(n, 10))
    return pd.DataFrame(X).add_prefix("x").assign(y=X @ np.linspace(0, 1, 10) + random.normal(size=n))


def discrete(random, n):
    X = random.integers(1, 6, size=(n, 3))
    return pd.DataFrame(X, columns=list("abc")).assign(y=np.round(X @ [1, 1, -1] + random.normal(0, 1.5, n)))


def sorted_by_target(random, n):
    return sound(random, n).sort_values("y")


def dated(random, n):
    return sound(random, n).assign(date=days(n))


def repeated_identifier(random, n):
    return sound(random, n).assign(patient_id=random.integers(1000, 1000 + n // 5, n))


def yes_or_no(random, n):
    frame, mean = base(random, n)
    return frame.assign(y=np.where(mean - 22 + random.logistic(size=n) > 0, "yes", "no"))


def autocorrelated(random, n):
    frame, mean = base(random, n)
    return frame.assign(date=days(n), y=mean + walk(random, n, 0.6)).sample(frac=1, random_state=1)


def clustered(random, n):
    frame, mean = base(random, n)
    patient = random.integers(n // 8, size=n)
    return frame.assign(patient_id=patient + 1000, y=mean + random.normal(size=n)[patient] + random.normal(size=n))


def collinear(random, n):
    frame = sound(random, n)
    return frame.assign(total=frame.a + frame.b + frame.c + random.normal(0, 0.2, n))


def one_row(random, n):
    frame = sound(random, n)
    frame.loc[17, ["a", "y"]] = [np.sqrt(n) / 2, 0]
    return frame


def leak(random, n):
    frame = sound(random, n)
    return frame.assign(billed=1.2 * frame.y + random.normal(0, 0.1, n))


def codes(random, n):
    frame = sound(random, n)
    return frame.assign(u=frame.u.mask(frame.index % 40 == 3, -999))


def duplicated(random, n):
    frame = sound(random, n - n // 10)
    return pd.concat([frame, frame.sample(n // 10, random_state=1)])


def noise(random, n):
    return base(random, n)[0].assign(y=random.normal(size=n))


def too_many_terms(random, n):
    X = random.normal(size=(n, min(n // 3, 200)))[:600]
    return pd.DataFrame(X).add_prefix("x").assign(y=X[:, :3].sum(1) + random.normal(size=len(X)))


def gaps(random, n):
    frame = sound(random, n)
    return frame.assign(c=frame.c.mask(random.random(n) < 0.4))


def line(random, n):
    x = random.uniform(-3, 3, n)
    return pd.DataFrame({"x": x, "y": 2 * x + random.normal(size=n)})


def parabola(random, n):
    frame = line(random, n)
    return frame.assign(y=frame.y + frame.x**2)


def wave(random, n):
    frame = line(random, n)
    return frame.assign(y=frame.y + 3 * np.sin(5 * frame.x))


def random_walks(random, n):
    return pd.DataFrame({"date": days(n), **{name: walk(random, n) for name in "aby"}})


def undated_random_walks(random, n):
    return random_walks(random, n).drop(columns="date")


def few_clusters(random, n):
    """Six sites; `a` is a property of the site, `b` partly so, and neither is related to y."""
    site, (level, a, b) = random.integers(6, size=n), random.normal(size=(3, 6))
    return pd.DataFrame(
        {"site": site, "a": a[site], "b": b[site] + random.normal(size=n), "y": level[site] + random.normal(size=n)}
    )


def trial(random, n):
    """A real difference of five standard errors, whatever the size, so R² is tiny."""
    treated = random.random(n) < 0.5
    y = treated * 10 / np.sqrt(n) + random.normal(size=n)
    return pd.DataFrame({"arm": np.where(treated, "drug", "control"), "age": random.normal(50, 9, n), "y": y})


SOUND = {
    "Mixed features": sound,
    "Ten features": ten_features,
    "Skewed features": skewed_features,
    "Discrete values, chance repeats": discrete,
    "Sorted by the target": sorted_by_target,
    "Dated, independent": dated,
    "Repeated identifier, independent": repeated_identifier,
    "Yes or no target": yes_or_no,
}
trivial_curve = added(lambda frame: 0.03 * frame.a**2)

# Each with the check that must fail, and the features that it must name.
FAULTS = {
    "A curve": (added(lambda f: 0.6 * f.a**2), "linearity", {"a"}),
    "A curve in a weak feature": (added(lambda f: 0.6 * f.c**2), "linearity", {"c"}),
    "A missed interaction": (added(lambda f: 0.7 * f.a * f.b), "linearity", {"a", "b"}),
    "Spread that fans out": (with_errors(lambda r, f: f.u / 4 * normal(r, f)), "constant_variance", {"u"}),
    "Spread growing on both sides": (
        with_errors(lambda r, f: (0.3 + f.c.abs()) * normal(r, f)),
        "constant_variance",
        {"c"},
    ),
    "Skewed errors": (with_errors(lambda r, f: r.exponential(size=len(f))), "normality", set()),
    "Autocorrelation by date": (autocorrelated, "independence", {"date"}),
    "Clusters by identifier": (clustered, "independence", {"patient_id"}),
    "Collinearity among four": (collinear, "collinearity", {"total"}),
    "One row moves a coefficient": (one_row, "influence", {"a"}),
    "A copy of the target": (leak, "leakage", {"billed"}),
    "Duplicated rows": (duplicated, "data_quality", set()),
    "Pure noise": (noise, "signal", set()),
    "Too few rows for the terms": (too_many_terms, "sample_size", set()),
    "Many rows lost to gaps": (gaps, "missing_data", {"c"}),
    "OLS overfits": (too_many_terms, "overfitting", set()),
    "OLS underfits": (added(lambda f: f.a**2), "underfitting", set()),
}

RECOMMENDATIONS = {
    "Noise: the baseline": (noise, {"baseline"}),
    "A line: a linear model": (line, {"ols", "lasso", "ridge", "elastic_net"}),
    "A parabola: the polynomial": (parabola, {"polynomial"}),
    "A wave: the additive model": (wave, {"additive"}),
}

# Each with its options, and the features that have nothing to do with y.
UNRELATED = {
    "Pure noise": (noise, {}, {"a", "b", "c", "u", "kind"}),
    "Beside real effects": (sound, {}, {"c"}),
    "Random walks, dated": (random_walks, {}, {"a", "b"}),
    "Random walks, undated": (undated_random_walks, {}, {"a", "b"}),
    "Six clusters": (few_clusters, {"group": "site"}, {"a", "b"}),
}

# Errors for the coverage of prediction intervals.
COVERAGE = {
    "Normal errors": sound,
    "Skewed errors": FAULTS["Skewed errors"][0],
    "Spread that fans out": FAULTS["Spread that fans out"][0],
    "A curve": FAULTS["A curve"][0],
}
