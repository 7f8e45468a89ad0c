"""Each decision can be skipped, and each assumption undone by the option that page one prints."""

import json
import re
import shlex
from functools import cache

import numpy as np
import pytest
import statsmodels.formula.api as smf
from helpers import claimed, passages_of, summary_of, undrawn_page
from tables import TABLES, decided, line, quick, rows_used, table_for

from regreport import InputError, analyze
from regreport.cli import main
from regreport.spec.settings import DECISION_KINDS


@cache
def by_default(kind):
    return quick(table_for(kind), "y")


def taken(analysis):
    """Unclear survival times change no setting, so they are only among the assumptions."""
    return {*decided(analysis), *(each["kind"] for each in analysis.reported.assumptions)}


@pytest.mark.parametrize("kind", DECISION_KINDS)
@pytest.mark.slow
def test_each_kind_of_decision_can_be_skipped(kind):
    assert kind in taken(by_default(kind))
    assert kind not in taken(quick(table_for(kind), "y", skip=kind))


@pytest.mark.parametrize("kind", TABLES)
def test_the_reported_settings_fit_the_reported_model_as_the_plain_one(kind):
    reported = by_default(kind).reported
    refitted = analyze(table_for(kind), **reported.settings).coefficients
    assert refitted.term.tolist() == reported.coefficients.term.tolist()
    np.testing.assert_allclose(refitted[["estimate", "std_error"]], reported.coefficients[["estimate", "std_error"]])


def test_skipping_one_kind_leaves_the_others():
    frame = table_for("exposure").assign(k=lambda frame: 3 * frame.a + 1)
    assert decided(quick(frame, "y")) == ["twins", "exposure"]
    assert decided(quick(frame, "y", skip="twins")) == ["exposure"]
    assert not {"twins", "exposure"} & taken(quick(frame, "y", skip=["twins,exposure"]))


def test_an_unknown_kind_is_refused_with_the_nearest():
    with pytest.raises(InputError, match=r'not "outlier".*outliers'):
        quick(table_for("outliers"), "y", skip="outlier")


# What holds once the assumption that each table calls for is undone.
UNDONE = {
    "gaps_as_level": lambda analysis: not analysis.reported.settings["gaps_as_level"],
    "gappy": lambda analysis: "k" in analysis.reported.coefficients.term.tolist() and rows_used(analysis) == 150,
    "frequency": lambda analysis: analysis.reported.settings["frequency"] is None,
    "trials": lambda analysis: "s" in claimed(analysis),
    "failures": lambda analysis: "not_y" in claimed(analysis),
    "leak": lambda analysis: "k" in claimed(analysis),
    "duplicates": lambda analysis: rows_used(analysis) == 225,
    "unit": lambda analysis: analysis.reported.settings["group"] is None and not analysis.reported.settings["absorb"],
    "exposure": lambda analysis: "s" in claimed(analysis),
    "codes": lambda analysis: not any(term.startswith("k[") for term in analysis.reported.coefficients.term),
    "impute": lambda analysis: rows_used(analysis) == len(table_for("impute").dropna()),
    "survival": lambda analysis: "a" in claimed(analysis) and analysis.reported.family != "cox",
    "nested": lambda analysis: any(term.startswith("make[") for term in analysis.reported.coefficients.term),
    "odd_values": lambda analysis: rows_used(analysis) == 150,
    "outliers": lambda analysis: rows_used(analysis) == 150,
}


@pytest.mark.parametrize("kind", UNDONE)
def test_an_assumption_is_undone_by_its_options(kind):
    (assumption,) = [each for each in by_default(kind).reported.assumptions if each["kind"] == kind]
    otherwise = quick(table_for(kind), "y", **assumption["otherwise"])
    assert not UNDONE[kind](by_default(kind))
    assert UNDONE[kind](otherwise)
    assert kind not in taken(otherwise)


def test_a_row_that_the_user_keeps_is_not_left_out_for_another_reason():
    frame = table_for("duplicates")[:150]
    frame.loc[3, "b"] = 400.0
    (assumption,) = [each for each in quick(frame, "y").reported.assumptions if each["kind"] != "known_before"]
    assert rows_used(quick(frame, "y", **assumption["otherwise"])) == 150


def with_another_outcome(name="k"):
    """The course raises both scores, and seems to lower one when the other is held fixed."""
    random = np.random.default_rng(0)
    frame = table_for("duplicates")[:150][["b"]].assign(course=random.choice(["no", "yes"], 150))
    ability, course = random.normal(0, 10, 150), frame.course == "yes"
    scores = {name: 14 * course, "y": 7 * course}
    return frame.assign(**{key: 60 + ability + gain + random.normal(0, 2, 150) for key, gain in scores.items()})


def test_a_finding_that_a_close_companion_reverses_is_given_both_ways():
    frame = with_another_outcome()
    analysis = quick(frame, "y")
    assert analysis.reported.assumptions == [
        {"kind": "known_before", "columns": ["k"], "otherwise": {"exclude": ["k"]}}
    ]
    (without,) = analysis.results["verdict"]["without_companions"]
    (found,) = without["comparisons"]
    crude = frame.groupby("course").y.mean().diff().iloc[1]
    assert found["end_mean"] - found["start_mean"] == pytest.approx(crude, abs=0.5)


def test_a_companion_in_other_units_does_not_take_its_place():
    frame = with_another_outcome().eval("m = k / 20")
    (assumption,) = quick(frame, "y").reported.assumptions
    assert claimed(quick(frame, "y", **assumption["otherwise"])) == {"course"}


@pytest.mark.parametrize("name", ["reading score", "score, pupil's", "-score"])
def test_the_printed_options_work_on_the_command_line(name, tmp_path):
    frame = with_another_outcome(name)
    frame.assign(b=frame.b.mask(frame.index % 5 == 0)).to_csv(data := tmp_path / "scores.csv", index=False)
    items = [text for _, text in passages_of(undrawn_page(quick(data, "y")))]
    printed = [found[1] for text in items if (found := re.search("If not: (.*)", text))]
    assert len(printed) == 2
    for options, left in zip(printed, ("impute", "known_before"), strict=True):
        command = ["analyze", str(data), "-t", "y", "--models", "baseline", "-o", str(report := tmp_path / "r.json")]
        assert main([*command, *shlex.split(options)]) == 0
        assert [each["kind"] for each in json.loads(report.read_text("utf-8"))["reported"]["assumptions"]] == [left]


def test_a_model_that_is_spelled_out_assumes_nothing():
    analysis = quick(table_for("outliers"), formula="y ~ a + b")
    assert analysis.reported.assumptions == []
    assert "assumed" not in summary_of(analysis)


def test_a_column_that_may_be_an_exposure_is_one_option_away():
    random = np.random.default_rng(1)
    frame = table_for("exposure").assign(s=random.uniform(0.2, 4, 150))
    frame["y"] = random.poisson(frame.s * np.exp(1 + 0.4 * frame.a))
    (assumption,) = [each for each in quick(frame, "y").reported.assumptions if each["kind"] == "same_size"]
    found = quick(frame, "y", **assumption["otherwise"]).reported.coefficients
    expected = smf.poisson("y ~ a + b", frame, exposure=frame.s).fit(disp=False).params
    assert found.estimate.tolist() == pytest.approx(expected.tolist())


def test_the_options_are_keys_of_a_config_file(tmp_path):
    table_for("gaps_as_level").to_csv(data := tmp_path / "houses.csv", index=False)
    lines = ['target = "y"', 'models = "baseline"', 'output = "r.json"', 'gaps-as-level = ["depth"]']
    (config := tmp_path / "c.toml").write_text("\n".join([*lines, 'skip = ["gaps_as_level", "impute"]']), "utf-8")
    assert main(["analyze", str(data), "--config", str(config)]) == 0
    settings = json.loads((tmp_path / "r.json").read_text("utf-8"))["reported"]["settings"]
    assert settings["gaps_as_level"] == ["depth"]
    assert settings["missing"] != "impute"


def test_a_line_through_a_few_values_that_finds_nothing_is_an_assumption():
    frame = table_for("codes").assign(y=np.random.default_rng(2).normal(size=150))
    (assumption,) = quick(frame, "y").reported.assumptions
    terms = quick(frame, "y", **assumption["otherwise"]).reported.coefficients.term
    assert {"k[2]", "k[3]", "k[4]"} <= {*terms}


def test_under_skip_unit_no_other_decision_clusters_the_errors():
    assert by_default("nested").reported.settings["group"] == "make"
    assert quick(table_for("nested"), "y", skip="unit").reported.settings["group"] is None


@pytest.mark.parametrize(
    ("name", "is_by_cell", "is_doubted"), [("weight", True, True), ("weight", False, False), ("final_wt", False, True)]
)
def test_possible_sampling_weights_are_an_assumption(name, is_by_cell, is_doubted):
    random = np.random.default_rng(0)
    weights = random.choice([300, 700, 1400], 400) if is_by_cell else random.normal(75, 12, 400).round(1)
    found = quick(line(random, 400).assign(**{name: weights}), "y").reported.assumptions
    assert [each["otherwise"] for each in found if each["kind"] == "unweighted"] == [
        {"survey_weights": name}
    ] * is_doubted
