"""Previews of candidate terms, against refits by NumPy."""

import numpy as np
import pytest

from regreport.checks.added_terms import working_fit_of
from regreport.checks.candidate_terms import Candidate
from regreport.checks.previews import Previews


def test_previews_follow_a_growing_weighted_fit():
    random = np.random.default_rng(0)
    a, b, noise = random.normal(size=(3, 300))
    root_weight = random.uniform(0.5, 2, 300)
    X, y = np.array([np.ones(300), a, b]), (a * a + a * b + noise) * root_weight
    square, cubic, product, repeat = (
        Candidate(["a"], "square", np.array(columns)) for columns in ([a * a], [a * a, a**3], [a * b], [a + b])
    )

    def rss(*columns):
        weighted = (np.vstack(columns) * root_weight).T
        return np.square(y - weighted @ np.linalg.lstsq(weighted, y)[0]).sum()

    fit, previews = working_fit_of(None, X.T, y, root_weight), Previews()
    first = previews.of([square, cubic, repeat], fit)
    assert list(first) == [square, cubic]
    assert first[cubic].share == pytest.approx(1 - rss(X, cubic.columns) / rss(X))

    second = previews.of([square, cubic, product], fit.with_addition(fit.addition(square.columns)))
    assert list(second) == [cubic, product]
    for candidate, gain in second.items():
        assert gain.share == pytest.approx(1 - rss(X, square.columns, candidate.columns) / rss(X, square.columns))
