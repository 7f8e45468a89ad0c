"""Columns that only look like an identifier, a follow-up, an exposure or an amount."""

import numpy as np
import pandas as pd
import pytest
from helpers import check, claimed

from regreport import analyze

N = 600


@pytest.fixture
def random():
    return np.random.default_rng(0)


def analyzed(data, target="y"):
    return analyze(data, target=target, models=["baseline"])


def decided(analysis, kind):
    decisions = analysis.results["reported"]["decisions"]
    return [name for each in decisions if each["kind"] == kind for name in each["subjects"]]


def test_a_column_that_is_blank_for_a_whole_class_does_not_cost_that_class(random):
    y = random.choice(["late", "lost", "paid"], N)
    frame = pd.DataFrame({"y": y, "x": random.normal(size=N), "due": np.where(y == "paid", np.nan, random.random(N))})
    assert sorted(analyzed(frame).results["data"]["classes"]) == ["late", "lost", "paid"]


@pytest.mark.parametrize(
    ("name", "levels"),
    [
        ("trim", ["320", "430", "500", "550", "600", "63 AMG", "unsp"]),
        ("species_id", [first + second for first in "DPR" for second in "MOSX"]),
    ],
)
def test_few_labels_are_a_feature(random, name, levels):
    codes, x = random.integers(len(levels), size=N), random.normal(size=N)
    frame = pd.DataFrame({name: np.array(levels)[codes], "x": x, "y": codes % 3 + x + random.normal(size=N)})
    analysis = analyzed(frame)
    assert name in analysis.results["data"]["features"] and name in claimed(analysis)


def test_a_few_agreed_terms_are_no_follow_up(random):
    time = random.choice([6, 24, 36, 48, 60, 72], N)
    analysis = analyzed(pd.DataFrame({"time": time, "status": random.binomial(1, time / 90)}), "status")
    assert check(analysis, "censoring")["reason"] == "perhaps_survival" and "time" in claimed(analysis)


def test_zeros_beside_ones_and_twos_are_no_slips(random):
    x = random.normal(size=N)
    y = np.round(np.exp(3 + x + random.normal(0, 0.5, N)))
    y[np.argsort(y)[:4]] = 0
    assert analyzed(pd.DataFrame({"x": x, "y": y})).results["data"]["rows_used"] == N


def test_a_share_of_the_population_is_no_exposure(random):
    share, x = random.uniform(0.45, 0.72, N), random.normal(size=N)
    frame = pd.DataFrame({"population_licensed": share, "x": x, "y": random.poisson(900 * share * np.exp(0.1 * x))})
    assert "population_licensed" in claimed(analyzed(frame))


def test_a_codebook_is_no_second_table(random, tmp_path):
    frame = pd.DataFrame({"x": random.normal(size=40), "y": random.integers(2, size=40), "z": 1.5, "w": 2.5})
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        pd.DataFrame({"variable": list(frame), "meaning": "words", "gaps": 0}).to_excel(book, sheet_name="key")
        frame.to_excel(book, sheet_name="rows", index=False)
    assert analyzed(tmp_path / "a.xlsx").results["data"]["rows_read"] == 40


def test_numbered_blocks_are_labels_and_leave_their_treatment_in_place(random):
    block = np.repeat(np.arange(1, 7), N // 6)
    frame = pd.DataFrame({"fish_family": block, "fed": block % 2, "y": block % 2 + random.normal(size=N)})
    analysis = analyzed(frame)
    assert decided(analysis, "codes") == ["fish_family"] and "fed" in claimed(analysis)


def test_the_number_of_an_item_repeats_its_description(random):
    item, x = random.integers(1, 25, N), random.normal(size=N)
    frame = pd.DataFrame({"item": item, "label": [chr(96 + each) * 4 for each in item], "x": x})
    assert decided(analyzed(frame.assign(y=x + random.normal(size=N))), "twins") == ["item"]


def test_named_arms_stay_in_place_of_the_flags_that_they_settle(random):
    arm = random.integers(4, size=N)
    names = np.array(["control", "resistant", "mild", "severe"])
    frame = pd.DataFrame({"treatment": names[arm], "exposed": 1 * (arm > 0), "infected": 1 * (arm > 1)})
    assert claimed(analyzed(frame.assign(y=(arm > 1) + 0.5 * (arm == 3) + random.normal(size=N)))) == {"treatment"}


def test_strong_markers_of_a_diagnosis_are_no_rule(random):
    is_ill = random.random(N) < 0.5
    frame = pd.DataFrame({"a": random.normal(3.6 * is_ill), "b": random.normal(-3.6 * is_ill)}).round(2)
    is_ill[:4] = ~is_ill[:4]
    assert not decided(analyzed(frame.assign(y=np.where(is_ill, "ill", "well"))), "leak")


def test_a_weighted_sum_is_a_formula(random):
    frame = pd.DataFrame(random.normal(100, 10, (N, 3)).round(6), columns=["a", "b", "c"])
    analysis = analyzed(frame.assign(y=(0.003941 * frame.a + 0.001106 * frame.b).round(9)))
    assert analysis.results["verdict"]["relation"]["formula"] == "0.003941 × a + 0.001106 × b"


def test_a_score_that_was_computed_from_the_target_goes_with_its_terms(random):
    frame = pd.DataFrame(random.poisson(20, (N, 5)), columns=list("abcde"))
    frame["y"] = 2 * frame.a + frame.b
    frame["score"] = frame.y + 0.7 * frame.c - 0.4 * frame.d + random.normal(0, 0.5, N)
    assert sorted(decided(analyzed(frame), "leak")) == ["a", "b", "score"]


def test_containers_that_differ_much_do_not_cost_the_treatment_its_place(random):
    tank = np.repeat(np.arange(12), 12)
    frame = pd.DataFrame({"vessel": np.array(list("abcdefghijkl"))[tank], "diet": np.array(list("pqr"))[tank % 3]})
    reported = analyzed(frame.assign(y=random.normal(9.0 * (tank == 5)))).results["reported"]
    assert reported["settings"]["group"] == "vessel"
    assert any("diet" in row["term"] for row in reported["inference"]["coefficients"])


def test_a_number_for_each_combination_is_a_label_and_an_exact_price_list_is_told(random):
    frame = pd.DataFrame(random.integers(0, 4, (N, 3)), columns=list("abc"))
    frame["build"] = random.permutation(64)[16 * frame.a + 4 * frame.b + frame.c]
    analysis = analyzed(frame.assign(y=300 + 17.5 * frame.a**2 + 31 * frame.b + 23 * frame.c))
    assert decided(analysis, "twins") == ["build"]
    assert "No feature has an association" not in " ".join(str(analysis).split())


def test_lines_that_repeat_the_total_of_their_order_belong_together(random):
    order = np.repeat(np.arange(150), random.integers(2, 6, 150))
    times = pd.Timestamp("2020-01-01") + pd.to_timedelta(np.sort(random.choice(10**6, 150, replace=False)), "min")
    frame = pd.DataFrame({"at": times[order], "x": random.normal(size=len(order)), "y": random.normal(size=150)[order]})
    assert decided(analyzed(frame), "unit") == ["at"]


def test_many_repeats_among_coarse_values_are_told_of_and_kept(random):
    frame = pd.DataFrame(random.integers(0, 9, (200, 6)), columns=list("abcdey"))
    near = frame.assign(y=(frame.y + 1) % 9)
    analysis = analyzed(pd.concat([frame, near, frame], ignore_index=True))
    assert check(analysis, "data_quality")["evidence"]["duplicates"] == 200
    assert analysis.results["reported"]["settings"]["drop_duplicates"] is False
