"""Levels that are bands of a number."""

import numpy as np
import pandas as pd
import pytest

from regreport import analyze
from regreport.reading.values.ranges import in_order_of_ranges


@pytest.mark.parametrize(
    "levels",
    [
        ["<25", "25-29", "30-35", ">35"],
        ["<1l", "1-1.5l", "1.5-2l", ">2l"],
        ["0-39g/day", "40-79", "80-119", "120+"],
        ["0", "1–4", "5 to 9", "10 or more", "Unknown"],
        ["Under $5,000", "$5,000-$9,999", "$10,000 and over"],
        ["(-5,0]", "(0,5]", "(5,10]", "(10,15]"],
        ["9岁以下", "10-19岁", "20岁以上"],
    ],
)
def test_bands_ascend(levels):
    assert in_order_of_ranges(sorted(levels)) == levels


@pytest.mark.parametrize(
    "levels",
    [
        ["25+", "<25"],
        ["1-2 years", "3-5 years", "7-11 months"],
        ["1-10", "10-11", "2-3"],
        ["10a", "2a", "3a"],
        ["10-11", "2-3", "4-5", "east", "north", "west"],
    ],
)
def test_other_levels_stay(levels):
    assert in_order_of_ranges(levels) == levels


def test_the_lowest_band_is_the_baseline():
    means = {">35": 9.0, "25-29": 3.0, "<25": 1.0, "30-35": 4.0}
    frame = pd.DataFrame({"age": list(means) * 10})
    frame["y"] = frame.age.map(means) + np.repeat(np.linspace(-1, 1, 10), 4)
    coefficients = analyze(frame, "y", models="ols").results["inference"]["coefficients"]
    assert [each["term"] for each in coefficients] == ["Intercept", "age[25-29]", "age[30-35]", "age[>35]"]
    assert [each["estimate"] for each in coefficients] == pytest.approx([1, 2, 3, 8])
