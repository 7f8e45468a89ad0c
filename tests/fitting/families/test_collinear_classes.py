import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from helpers import column_of

from regreport import analyze


@pytest.mark.parametrize("n_classes", [2, 3])
def test_errors_keep_their_digits_just_short_of_aliasing(n_classes):
    random = np.random.default_rng(1)
    a, b = random.normal(size=(2, 600))
    y = (np.outer(a + b, np.arange(n_classes)) / 2 + random.gumbel(size=(600, n_classes))).argmax(1)
    frame = pd.DataFrame({"a": a, "nearly_a": a + 3e-7 * b, "y": np.array(list("pqr"))[y]})
    analysis = analyze(frame, formula="y ~ a + nearly_a", models="baseline")
    # The same model in columns that are not collinear, where b's slope is that of nearly_a times 3e-7.
    expected = sm.MNLogit(y, sm.add_constant(np.column_stack([a, b]))).fit(disp=False, tol=1e-12)
    assert 3e-7 * column_of(analysis, "estimate")[2::3] == pytest.approx(expected.params[2], rel=1e-7)
    assert 3e-7 * column_of(analysis, "std_error")[2::3] == pytest.approx(expected.bse[2], rel=1e-7)
