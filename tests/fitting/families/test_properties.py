"""What must hold of any family, on small and awkward tables drawn at random."""

import numpy as np
import pytest
from jsonschema import Draft202012Validator
from simulated import assert_close, counts, design_of, fitted

from regreport.results.schema import schema

VALIDATOR = Draft202012Validator(schema())
MODELS = [
    {"target": "events", "exposure": "span"},
    {"target": "bursts", "exposure": "span", "family": "negbin"},
    {"target": "passed", "trials": "tried"},
    {"target": "amount", "absorb": "shop"},
]


def awkward(seed):
    random = np.random.default_rng(seed)
    frame = counts(int(random.integers(24, 60)), seed)
    # Thinning leaves from a handful of events to most of them.
    kept = random.choice([0.03, 0.2, 1])
    for name in ("events", "bursts", "passed"):
        frame[name] = random.binomial(frame[name], kept)
    frame["x"] = frame.x * 10.0 ** random.integers(-6, 7)
    frame["copies"] = [np.ones(len(frame)), frame.copies + 1, frame.w][random.integers(3)]
    options = MODELS[seed % len(MODELS)] | [{}, {"group": "shop"}, {"time": "day"}][random.integers(3)]
    return frame, options | {"frequency": "copies", "models": "ridge"}


@pytest.mark.parametrize("seed", range(16))
def test_a_fit_is_at_its_optimum_in_any_order_of_the_rows(seed):
    frame, options = awkward(seed)
    analysis = fitted(frame, **options)
    VALIDATOR.validate(analysis.results)
    rows, found = analysis.observations, analysis.results["inference"]
    size = options.get("exposure") or options.get("trials")
    expected = rows.fitted * (frame[size] if size else 1)
    scores = frame.copies * (frame[options["target"]] - expected) / (1 + expected / found.get("theta", np.inf))
    X = design_of(frame)
    assert np.abs(scores @ (X / X.max(0))).max() < 1e-4
    n_terms = len(analysis.coefficients) + sum(found["absorbed"].values())
    assert rows.leverage @ frame.copies <= n_terms + 1e-6 and rows.leverage.between(0, 1).all()

    predicted = analysis.predict(frame).dropna(subset="prediction")
    assert len(predicted) and (predicted.lower <= predicted.prediction).all()
    assert (predicted.prediction <= predicted.upper).all()
    assert_close(fitted(frame[::-1], **options).observations.fitted[::-1], rows.fitted, 1e-5)
