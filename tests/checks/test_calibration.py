"""A quick slice of benchmarks/calibration.py."""

import pytest

from benchmarks import calibration, scenarios


@pytest.mark.parametrize("name", scenarios.FAULTS)
def test_a_planted_fault_fails_its_check(name):
    assert all(calibration.fault_found(name, rows, seed) for rows, seed in ((200, 0), (200, 1), (1000, 2)))


def test_sound_data_is_left_alone():
    runs = [calibration.alarms(name, rows, seed) for name in scenarios.SOUND for rows in (100, 1000) for seed in range(3)]
    fails, cautions = map(sum, zip(*runs, strict=True))
    assert fails <= 1 and cautions <= len(runs) / 10


@pytest.mark.parametrize("name", ["A trivial curve", "Discrete values, chance repeats"])
def test_size_counts_as_well_as_significance(name):
    assert calibration.alarms(name, 100_000, 0) == (False, False)


@pytest.mark.parametrize("name", scenarios.RECOMMENDATIONS)
def test_the_recommendation(name):
    assert all(calibration.recommended_well(name, 150, seed) for seed in range(5))


@pytest.mark.parametrize("name", scenarios.UNRELATED)
def test_unrelated_features_are_rarely_claimed(name):
    assert sum(calibration.claimed_falsely(name, 200, seed) for seed in range(10)) <= 1


def test_a_real_effect_with_a_tiny_r2_is_claimed():
    assert all(calibration.treatment_claimed("", 5000, seed) for seed in range(3))
