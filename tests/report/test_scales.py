"""Tick labels say where their ticks are, and have room."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from regreport.report.charts.chart import HALF, THIRD, Axis, Chart, Points
from regreport.report.charts.drawing.layout import Layout
from regreport.report.charts.drawing.lettering import text_width


def laid_out(low, high, width=HALF, **axis):
    return Layout(Chart(marks=[Points([low, high], [0, 1])], x=Axis("x", **axis), y=Axis("y"), width=width))


def assert_readable(layout, read):
    ticks, labels = layout.x_ticks(), layout.x.labels
    assert len(set(labels)) == len(labels) >= 2
    np.testing.assert_allclose(layout.across([read(label) for label in labels]), ticks, atol=0.1)
    edges = [at + side * text_width(label) / 2 for at, label in zip(ticks, labels, strict=True) for side in (-1, 1)]
    assert all(left < right for left, right in pairwise([0, *edges, layout.width])), labels


def number(label):
    return float(label.replace(",", "").replace("−", "-"))


@pytest.mark.parametrize("unit", [1e-30, 1e-9, 1e-4, 0.03, 1, 700, 1e5, 1e9, 1e30])
@pytest.mark.parametrize("ends", [(0, 1), (-3, 8), (1000, 1001), (-1e6 - 2, -1e6)])
def test_numbers_in_any_unit(ends, unit):
    assert_readable(laid_out(ends[0] * unit, ends[1] * unit, THIRD), number)


@pytest.mark.parametrize("ends", [(0.9, 1.2), (0.3, 4), (1.1, 9), (2, 900), (1e-5, 1e3), (1e-16, 1e6), (3e11, 8e13)])
def test_logarithmic_axes(ends):
    assert_readable(laid_out(*ends, THIRD, log=True), number)


def test_a_wide_axis_of_ratios_keeps_its_tick_at_one():
    assert "1" in laid_out(1e-13, 1e13, log=True).x.labels


@pytest.mark.parametrize("days", [0.3, 3, 20, 55, 200, 700, 4000, 40000])
def test_dates(days):
    layout = laid_out(18000.4, 18000.4 + days, THIRD if days > 1 else HALF, dated=True)
    assert_readable(layout, lambda label: pd.Timestamp(label).timestamp() / 86400)


def test_a_date_that_stands_for_never_is_drawn():
    assert laid_out(-719162, 2932896, dated=True).x.labels


def test_thousands_are_separated_but_years_and_whole_numbers_stay_plain():
    assert "20,000" in laid_out(0, 40000).x.labels
    assert "1,000,000,000" in laid_out(1e9 - 15, 1e9 + 15).x.labels
    assert "2000" in laid_out(1990, 2020).x.labels
    assert laid_out(1, 3, whole=True).x.labels == ["1", "2", "3"]
    assert laid_out(1, 2, whole=True).x.labels == ["1", "2"]
