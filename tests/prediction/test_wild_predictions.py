"""A held-out row far outside the others can make a prediction from logs astronomically large."""

import numpy as np
import pytest

from regreport.prediction.moments import Moments
from regreport.prediction.recommendation import clearly_worse

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_a_model_whose_loss_is_too_large_to_square_is_clearly_worse():
    sound = np.random.default_rng(0).normal(size=100)
    wild = np.append(sound[1:], 1e120)
    moments = Moments.of(np.array([np.ones(100), wild**2, np.abs(wild), sound**2, np.abs(sound)]), None)
    assert clearly_worse(moments, 1, 3, variance=1.0)
