"""Separated classes, scattered gaps, words and codes among numbers, and series without a date."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from helpers import assert_table, check, claimed, read, report_text
from scipy import optimize, signal, special
from tables import decided, line, quick, rows_used, table_for

from regreport import InputError
from regreport.solvers.firth import firth
from regreport.solvers.sweeps import sweep_of


@pytest.fixture
def random():
    return np.random.default_rng(3)


def test_an_empty_cell_of_three_classes_gets_half_a_case_more_in_each_cell():
    counts = {"p": [40, 20, 0], "q": [10, 20, 35]}
    rows = [(level, "abc"[k]) for level, row in counts.items() for k, count in enumerate(row) for _ in range(count)]
    analysis = quick(pd.DataFrame(rows, columns=["g", "y"]), "y", reference={"g": "p"})
    p, q = (np.log(np.add(row[1:], 0.5) / (row[0] + 0.5)) for row in counts.values())
    np.testing.assert_allclose(analysis.reported.coefficients.estimate, np.column_stack([p, q - p]).ravel(), atol=1e-7)
    assert analysis.results["inference"] is None
    assert list(claimed(analysis)) == ["g"]


def test_firths_estimate_of_three_classes_maximises_the_penalized_likelihood(random):
    x = random.normal(size=40)
    Z, y = np.column_stack([np.ones(40), x]), np.digitize(x, [-0.4, 0.5])

    def loss(coef):
        chances = special.softmax(np.column_stack([np.zeros(40), Z @ coef.reshape(2, 2).T]), axis=1)
        rows = zip(chances[:, 1:], Z, strict=True)
        information = sum(np.kron(np.diag(p) - np.outer(p, p), np.outer(z, z)) for p, z in rows)
        return -np.log(chances[np.arange(40), y]).sum() - np.linalg.slogdet(information)[1] / 2

    expected = optimize.minimize(loss, np.zeros(4)).x
    np.testing.assert_allclose(firth(sweep_of(Z, y, None), np.zeros(4))[0], expected, rtol=1e-3)


def test_a_few_gaps_get_the_median_and_no_term():
    frame = table_for("fill")
    X = frame.drop(columns="y")
    expected = sm.OLS(frame.y, sm.add_constant(X.fillna(X.quantile(0.5, interpolation="lower")))).fit().params
    np.testing.assert_allclose(quick(frame, "y", skip="redundant").reported.coefficients.estimate, expected, atol=1e-8)


def test_words_among_a_features_numbers_are_named_and_keep_their_rows(random):
    frame = line(random, 400)
    frame["b"] = frame.b.round(2).astype(str).mask(frame.index < 40, "NEW").mask(frame.index >= 380, "-")
    analysis = quick(frame, "y")
    assert rows_used(analysis) == 400
    assert "60 cells such as “NEW” and “-”" in report_text(analysis)
    as_target = quick(frame, "b")
    assert rows_used(as_target) == 340 and "60 cells such as “NEW” and “-”" in report_text(as_target)


def test_a_code_in_one_column_is_also_one_where_it_fills_most_of_another(random):
    frame = line(random, 600)
    for name, share in {"maths": 0.2, "latin": 0.8}.items():
        frame[name] = np.where(random.random(600) < share, -1, random.integers(200, 800, 600))
    codes = check(quick(frame, "y", plain=True), "data_quality")["evidence"]["codes"]
    assert {each["column"] for each in codes} == {"maths", "latin"}


def test_wild_values_at_both_ends_do_not_hide_each_other(random):
    frame = line(random, 1000).assign(age=random.integers(18, 70, 1000))
    frame.loc[[4, 9, 14], "age"] = [-1726, 2400, 329]
    (decision,) = [each for each in quick(frame, "y").reported.decisions if each["kind"] == "odd_values"]
    assert decision["subjects"] == [5, 10, 15]


def drifting(random, n, correlation):
    return signal.lfilter([1], [1, -correlation], random.normal(size=n))


def test_a_series_without_a_date_has_errors_that_allow_for_its_order(random):
    x = drifting(random, 800, 0.9)
    assert "time" in decided(quick(pd.DataFrame({"x": x, "y": x + drifting(random, 800, 0.9)}), "y"))


def test_a_date_in_several_columns_shows_that_the_rows_are_a_series(random):
    frame = line(random, 720).assign(day=np.repeat(np.arange(1, 31), 24), hour=np.tile(np.arange(24), 30))
    assert "time" in decided(quick(frame.assign(y=frame.y + 2 * drifting(random, 720, 0.6)), "y"))


@pytest.mark.parametrize("by", ["y", "group", ["group", "y"]])
def test_a_sorted_file_is_no_series(random, by):
    group = random.integers(0, 40, 800)
    x = 3 * random.normal(size=40)[group] + random.normal(size=800)
    frame = pd.DataFrame({"group": group, "x": x, "y": x + 3 * random.normal(size=40)[group] + random.normal(size=800)})
    assert "time" not in decided(quick(frame.sort_values(by).drop(columns="group"), "y"))


@pytest.mark.parametrize("spelling", ["%a, %d %b %Y", "%A, %B %d, %Y", "%B %dth, %Y"])
def test_dates_with_weekdays_or_ordinals_are_dates(random, spelling):
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(0, 40, 400), "D")
    columns = quick(line(random, 400).assign(sold=days.strftime(spelling)), "y").results["data"]["columns"]
    assert columns[-1]["reason"] == "date"


def test_the_target_past_a_threshold_is_a_leak():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"disputed": random.integers(0, 2, 400)})
    frame["days"] = (24 + 12 * frame.disputed + random.normal(0, 8, 400)).round()
    analysis = quick(frame.assign(late=(frame.days - 35).clip(lower=0)), "days")
    assert analysis.reported.settings["exclude"] == ["late"]


def test_a_target_that_marks_only_its_events_is_refused_with_the_way_out():
    frame = pd.DataFrame({"kind": np.repeat(["a", "b"], 50), "y": ["High"] * 10 + [None] * 50 + ["High"] * 40})
    with pytest.raises(InputError, match="50 blank cells mean no, name it in `gaps_as_level`"):
        quick(frame, "y")
    analysis = quick(frame, "y", gaps_as_level="y")
    assert analysis.results["data"]["classes"] == ["(blank)", "High"]
    np.testing.assert_allclose(analysis.coefficients.estimate, [np.log(10 / 40), np.log(16)])


def test_a_wild_target_in_a_row_with_a_gap_costs_no_feature():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(200, 2)), columns=["a", "b"]).eval("y = a + b")
    frame.y += random.normal(size=200)
    frame.loc[0, ["a", "y"]] = np.nan, 1000
    assert quick(frame, "y", plain=True).results["data"]["features"] == ["a", "b"]


def test_a_far_negative_number_without_the_form_of_a_code_is_kept():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"y": random.normal(size=104)})
    for value, rows in ((-196, 104), (-200, 100)):
        frame["heat"] = [*np.repeat([20, 100, 200, 300], 25), *[value] * 4]
        assert quick(frame, "y", plain=True).results["data"]["rows_used"] == rows


def test_lines_that_a_spreadsheet_saved_as_one_cell_each_are_unwrapped(tmp_path):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"y": random.normal(size=40).round(2), "age": range(40, 0, -1), "kind": ["a, b", "c"] * 20})
    lines = frame.to_csv(index=False).splitlines()
    (tmp_path / "wrapped.csv").write_text("".join('"' + line.replace('"', '""') + '"\r\n' for line in lines))
    assert_table(read(tmp_path / "wrapped.csv", "y"), frame)


@pytest.mark.parametrize("kind", ["redundant", "gappy"])
def test_only_what_the_user_excluded_is_said_to_be_excluded_by_option(kind):
    text = report_text(quick(table_for(kind).assign(unwanted=1), "y", exclude="unwanted"))
    assert text.count("excluded by option") == 1
    assert "left out by a decision above" in text
