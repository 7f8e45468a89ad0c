"""Tables on which the search takes one kind of decision, and shorthands for what it then reports."""

import numpy as np
import pandas as pd

from benchmarks import structures
from regreport import analyze


def quick(frame, target=None, **options):
    return analyze(frame, target, **{"models": "baseline", "folds": 2, **options})


def claim(analysis, feature):
    (found,) = [each for each in analysis.results["claims"] if each["feature"] == feature]
    return found


def decided(analysis):
    return [decision["kind"] for decision in analysis.reported.decisions]


def rows_used(analysis):
    """By the reported model."""
    return analysis.results["reported"].get("data", analysis.results["data"])["rows_used"]


def line(random, n):
    frame = structures.two_features(random, n)
    return frame.assign(y=10 + 2 * frame.a + frame.b + random.normal(size=n))


def cellars(random, n):
    """Where there is no cellar, its depth and its floor are blank."""
    has = random.random(n) < 0.65
    depth, floor = random.uniform(2, 4, n).round(2), random.choice(["earth", "stone"], n)
    frame = pd.DataFrame({"a": random.normal(size=n), "cellar": np.where(has, "yes", "no")})
    y = 50 + 3 * frame.a + has * (4 * depth + 5 * (floor == "stone")) + random.normal(size=n)
    return frame.assign(depth=np.where(has, depth, np.nan), floor=np.where(has, floor, None), y=y)


def scattered_gaps(random, n, share=0.25):
    frame = line(random, n)
    return frame.assign(b=frame.b.mask(random.random(n) < share))


def mostly_gaps(random, n):
    return line(random, n).assign(k=np.where(random.random(n) < 0.7, np.nan, random.normal(size=n)))


def in_two_units(random, n):
    frame = line(random, n)
    return frame.assign(k=32 + 1.8 * frame.a)


def pasted_twice(random, n):
    frame = line(random, n)
    return pd.concat([frame, frame[: n // 2]], ignore_index=True)


def traits_of_makes(random, n):
    make = random.integers(15, size=n)
    power, mass = random.normal(size=(2, 15))[:, make]
    frame = pd.DataFrame({"make": [f"make {chr(97 + each)}" for each in make], "power": power, "mass": mass})
    return frame.assign(y=20 + 3 * power - 2 * mass + random.normal(size=n))


def measured_thrice(random, n):
    """`k` and `m` are rougher measures of `a`."""
    frame = line(random, n)
    return frame.assign(k=frame.a + random.normal(0, 0.3, n), m=random.normal(0, 0.4, n) - frame.a)


def class_with_an_empty_cell(random, n):
    frame = pd.DataFrame({"a": random.normal(size=n), "k": random.choice(["p", "q"], n)})
    return frame.assign(y=np.where(frame.k == "p", random.choice(list("uvw"), n), random.choice(list("uv"), n)))


def stray_zero(random, n):
    frame = structures.power_law(random, n)
    frame.loc[3, "y"] = 0
    return frame


def lingering_errors(random, n):
    frame = structures.long_panel(random, n, units=1)
    return frame.drop(columns="k")


def shops(random, spread=150, in_july=0):
    """Twelve shops in each of 48 months."""
    shop, month = np.divmod(np.arange(12 * 48), 48)
    dates = pd.date_range("2018-01-01", periods=48, freq="MS")[month]
    y = 900 + random.normal(0, spread, 12)[shop] + in_july * (dates.month == 7) + random.normal(0, 20, len(shop))
    return pd.DataFrame({"shop": shop + 1, "month": dates, "a": random.normal(size=len(shop)), "y": y})


def invoices(random, n=120):
    frame = pd.DataFrame({"rate": random.uniform(30, 90, n).round(2), "hours": random.uniform(1, 25, n).round(1)})
    return frame.assign(team=random.choice(list("pqr"), n), y=(frame.rate * frame.hours).round(2))


def many_brands(random, n):
    frame, brand = line(random, n), random.integers(0, 25, n)
    return frame.assign(brand=[chr(65 + k) * 3 for k in brand], y=frame.y + random.normal(size=25)[brand])


def wide_survey(random, n):
    """Too many columns have gaps for imputation to be quick, and each has very few."""
    answers = pd.DataFrame(random.normal(size=(5 * n, 120))).add_prefix("q")
    y = 2 * answers.q0 + random.normal(size=5 * n)
    return answers.mask(random.random(answers.shape) < 0.005).assign(y=y)


def split_plot(random, n):
    """Whole plots differ, and their treatment does nothing."""
    block, plot, dose = np.indices((6, 3, 4)).reshape(3, -1)
    y = 20 + dose + random.normal(size=6)[block] + 2 * random.normal(size=(6, 3))[block, plot] + random.normal(size=72)
    return pd.DataFrame(
        {"block": np.array(list("ABCDEF"))[block], "seed": np.array(list("pqr"))[plot], "dose": dose, "y": y}
    )


# By the kind of decision that each calls for.
def unmeasured(random, n):
    """A fifth of the readings were not taken, and were typed as 0."""
    frame, reading = line(random, n), random.normal(200, 20, n)
    return frame.assign(reading=reading.round() * (random.random(n) > 0.2), y=frame.y + 0.1 * reading)


TABLES = {
    "gaps_as_level": cellars,
    "gappy": mostly_gaps,
    "frequency": structures.frequencies,
    "trials": structures.trials,
    "failures": structures.failures,
    "leak": structures.cut,
    "twins": in_two_units,
    "duplicates": pasted_twice,
    "unit": structures.panel,
    "exposure": structures.exposure,
    "codes": structures.coded,
    "impute": scattered_gaps,
    "fill": wide_survey,
    "survival": structures.survival_times,
    "nested": traits_of_makes,
    "thin_levels": many_brands,
    "redundant": measured_thrice,
    "firth": class_with_an_empty_cell,
    "family": structures.counts,
    "odd_values": stray_zero,
    "logs": structures.power_law,
    "absorb": structures.panel,
    "outliers": structures.batch,
    "piles": unmeasured,
    "curve": structures.curve,
    "time": lingering_errors,
    "random": split_plot,
}


def table_for(kind, n=150, seed=0):
    return TABLES[kind](np.random.default_rng(seed), n)
