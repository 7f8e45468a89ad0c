"""Tables whose gaps depend on the outcome, and how often an interval covers the true coefficient.

Usage, for this table of `make calibration` alone: python -m benchmarks.gaps [RUNS]
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
from scipy.special import expit

from regreport.data.columns import request_for
from regreport.data.sample import Sample
from regreport.fitting.model import fit_models
from regreport.reading.read import read_table
from regreport.spec.settings import Settings

TITLE = "Gaps that depend on the outcome: coverage of complete cases / imputed (%)"
ROWS = (300,)
# Telling 93% from 95% takes more runs than the other tables have.
REPEATS = 2


def _features(random, rows):
    z = random.normal(size=rows)
    return 0.5 * z + 0.866 * random.normal(size=rows), z


def _with_gaps(random, cause, **columns):
    """About a third of x goes, the more the higher `cause` is."""
    frame = pd.DataFrame(columns)
    frame["x"] = frame.x.mask(random.random(len(frame)) < expit(2 * (cause - cause.mean()) / cause.std() - 1))
    return frame


def number(random, rows):
    x, z = _features(random, rows)
    y = x + z + 1.5 * random.normal(size=rows)
    return _with_gaps(random, y, y=y, x=x, z=z)


def category(random, rows):
    score, z = _features(random, rows)
    level = np.digitize(score, [-0.5, 0.5])
    y = level + z + 1.5 * random.normal(size=rows)
    return _with_gaps(random, y, y=y, x=np.array(["a", "b", "c"])[level], z=z)


def logit(random, rows):
    """Gaps that follow the outcome alone would bias only the intercept."""
    x, z = _features(random, rows)
    y = (random.random(rows) < expit(0.7 * x + 0.7 * z)).astype(int)
    return _with_gaps(random, (2 * y - 1) * z, y=y, x=x, z=z)


def count(random, rows):
    x, z = _features(random, rows)
    y = random.poisson(np.exp(0.5 + 0.4 * x + 0.3 * z))
    return _with_gaps(random, np.log1p(y), y=y, x=x, z=z)


def product(random, rows):
    x, z = _features(random, rows)
    y = x + z + x * z + 1.5 * random.normal(size=rows)
    return _with_gaps(random, np.tanh(y / 3), y=y, x=x, z=z)


def curve(random, rows):
    x, z = _features(random, rows)
    y = 0.7 * x**2 + z + 1.5 * random.normal(size=rows)
    return _with_gaps(random, y, y=y, x=x, z=z)


def panel(random, rows):
    unit = np.arange(rows) // 6
    own = random.normal(size=unit.max() + 1)[unit]
    x, z = _features(random, rows)
    y = x + 3 * own + z + 1.5 * random.normal(size=rows)
    return _with_gaps(random, y - pd.Series(y).groupby(unit).transform("mean"), y=y, x=x + own, z=z, unit=unit)


# The options, and a term with its true coefficient.
SCENARIOS = {
    "A number": (number, {"formula": "y ~ x + z"}, "x", 1),
    "A category": (category, {"formula": "y ~ x + z"}, "x[c]", 2),
    "A logit": (logit, {"formula": "y ~ x + z"}, "z", 0.7),
    "A Poisson count": (count, {"formula": "y ~ x + z", "family": "poisson"}, "x", 0.4),
    "A product": (product, {"formula": "y ~ x * z"}, "x:z", 1),
    "A square": (curve, {"formula": "y ~ x + I(x^2) + z"}, "x^2", 0.7),
    "Absorbed units": (panel, {"formula": "y ~ x + z", "absorb": "unit"}, "x", 1),
}


def fitted(frame, **options):
    """The model alone, without the rest of a report."""
    settings = Settings.of(options)
    sample = Sample(read_table(frame, request_for(settings)), settings)
    return next(fit_models([settings.model_spec], sample)).pooled


def intervals(name, rows, seed):
    """The estimate and its classical interval: of the complete cases, and then imputed."""
    scenario, options, term, _ = SCENARIOS[name]
    frame = scenario(np.random.default_rng([seed, rows]), rows)
    for missing in ("complete", "impute"):
        fit = fitted(frame, missing=missing, seed=seed, **options)
        position = fit.design.labels.index(term)
        yield fit.table.estimate[position], fit.table.low[position], fit.table.high[position]


def covered(name, rows, seed):
    return tuple(low <= SCENARIOS[name][-1] <= high for _, low, high in intervals(name, rows, seed))


if __name__ == "__main__":
    from benchmarks.calibration import print_table

    with ProcessPoolExecutor() as pool:
        print_table(pool, TITLE, covered, SCENARIOS, ROWS, range(int(sys.argv[1]) if sys.argv[1:] else 100 * REPEATS))
