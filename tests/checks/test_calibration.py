"""A quick slice of benchmarks/calibration.py."""

import numpy as np
import pytest

from benchmarks import calibration, scenarios

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", scenarios.FAULTS)
def test_a_planted_fault_fails_its_check(name):
    assert all(calibration.fault_found(name, rows, seed) for rows, seed in ((200, 0), (200, 1), (1000, 2)))


def test_sound_data_is_left_alone():
    runs = [
        calibration.alarms(name, rows, seed) for name in scenarios.SOUND for rows in (100, 500) for seed in range(4)
    ]
    fails, cautions = np.mean(runs, axis=0)
    assert fails <= 0.02 and cautions <= 0.1


@pytest.mark.parametrize("name", ["A trivial curve", "Discrete values, chance repeats"])
def test_size_counts_as_well_as_significance(name):
    assert calibration.alarms(name, 100_000, 0) == (False, False)


@pytest.mark.parametrize("name", scenarios.RECOMMENDATIONS)
def test_the_recommendation(name):
    assert all(calibration.recommended_well(name, 150, seed) for seed in range(5))


@pytest.mark.parametrize("name", ["Random walks, dated", "Random walks, undated", "Six clusters"])
def test_dependent_rows_do_not_fake_associations(name):
    assert np.mean([calibration.claimed_falsely(name, 200, seed) for seed in range(20)]) <= 0.1


@pytest.mark.parametrize("name", ["Pure noise", "Beside real effects"])
def test_unrelated_features_are_rarely_claimed(name):
    # The true rate is up to 5%, so it takes this many runs to tell it from 10%.
    assert np.mean([calibration.claimed_falsely(name, 100, seed) for seed in range(80)]) <= 0.1


def test_a_real_effect_with_a_tiny_r2_is_claimed():
    assert all(calibration.treatment_claimed("", 5000, seed) for seed in range(3))
