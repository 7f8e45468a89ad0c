import numpy as np
import pandas as pd
import pytest
from helpers import check

from regreport import analyze


@pytest.mark.parametrize("rare_sd", [4, 0.25])
def test_a_rare_level_is_compared_with_the_common_one(rare_sd):
    random = np.random.default_rng(0)
    is_rare, x = np.arange(3000) % 10 == 0, random.normal(size=3000)
    y = x + np.where(is_rare, rare_sd, 1) * random.normal(size=3000)
    frame = pd.DataFrame({"x": x, "kind": np.where(is_rare, "rare", "common"), "y": y})
    evidence = check(analyze(frame, "y", plain=True, models="baseline"), "constant_variance")["evidence"]
    assert evidence["along"] == "kind" and evidence["spread_ratio"] == pytest.approx(4, rel=0.15)
