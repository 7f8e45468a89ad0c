"""Predictors as arrays give what the libraries that fitted them give, also after a trip through JSON."""

import json

import numpy as np
import pandas as pd
import pytest
from helpers import houses

from regreport import analyze
from regreport.prediction.predictors import Portable, portable
from regreport.prediction.saved.codec import from_json, to_json

FRAME = houses(60)


@pytest.mark.parametrize("n_classes", [0, 2, 3])
def test_trees_and_networks_equal_their_libraries(n_classes):
    frame = FRAME.assign(price=pd.qcut(FRAME.price, n_classes).astype(str)) if n_classes else FRAME
    workings = analyze(frame, "price", models="tree,forest,xgboost,mlp", folds=2, plain=True).workings
    rows = workings.study.subsample
    for name in workings.comparison.scored:
        fitted = workings.comparison.models[name].final
        stored = json.dumps(to_json(portable(fitted), Portable), allow_nan=False)
        found = from_json(json.loads(stored), Portable, name)(rows)
        # XGBoost adds in single precision.
        np.testing.assert_allclose(found, fitted(rows), rtol=1e-4 if name == "xgboost" else 1e-10, err_msg=name)
