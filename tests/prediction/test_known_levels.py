"""New rows that hold the data's own values in another form."""

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from regreport import analyze, load_model
from regreport.cli import main

LABELS = {1: "Low", 2: "Middle", 3: "High"}


def data(levels):
    """The mean of y is exactly 10 times a level's position, where x is 0."""
    position = np.arange(24 * len(levels)) % len(levels)
    turn = np.arange(len(position)) // len(levels)
    x, noise = turn % 3 - 1.0, turn % 2 - 0.5
    return pd.DataFrame({"g": pd.Series(levels).take(position).to_numpy(), "x": x, "y": 10 * position + x + noise})


def fitted(source, formula="y ~ x + g", **options):
    return analyze(source, formula=formula, models="ols", **options)


def labelled(frame, path, labels):
    pyreadstat.write_sav(frame, path, variable_value_labels={"g": labels})
    return path


def assert_positions(predicted, positions):
    assert predicted.prediction.tolist() == pytest.approx(10 * np.array(positions), abs=1e-8)
    assert predicted.note.isna().all()


@pytest.mark.parametrize("formula", ["y ~ x + C(g)", "y ~ x | g"])
@pytest.mark.parametrize(
    ("levels", "given"),
    [
        (["000002", "000010", "600519"], [2, 10, 600519]),
        (["000002", "000010", "A7"], ["2.0", "10", "a7"]),
        ([2, 10, 0], ["000002", "000010", "000000"]),
        (["0001", "01", "1", "A"], ["0001", "01", "1"]),
        ([False, True], [0, 1]),
        ([False, True], [0.0, 1.0]),
        ([0, 1], [False, True]),
    ],
)
def test_a_level_in_another_form(tmp_path, levels, given, formula):
    analysis, new = fitted(data(levels), formula), pd.DataFrame({"g": given, "x": 0})
    new.to_csv(tmp_path / "new.csv", index=False)
    for rows in (new, tmp_path / "new.csv"):
        assert_positions(analysis.predict(rows), range(len(given)))


def test_a_number_in_another_form():
    analysis = fitted(data([0, 1]))
    for given in ([False, True], ["FALSE", "TRUE"], ["0000", "0001"]):
        assert_positions(analysis.predict(pd.DataFrame({"g": given, "x": 0})), [0, 1])


def test_a_number_that_could_be_either_of_two_levels_is_unseen():
    notes = fitted(data(["0001", "01", "A"])).predict(pd.DataFrame({"g": [1], "x": 0})).note
    assert notes[0].startswith("unseen level in g: 1")


@pytest.mark.parametrize("formula", ["y ~ x + g", "y ~ x | g"])
def test_a_labelled_files_codes_from_a_saved_model_and_the_command_line(tmp_path, monkeypatch, formula):
    monkeypatch.chdir(tmp_path)
    fitted(labelled(data([1, 2, 3]), "data.sav", LABELS), formula).save_model("model.json")
    new = pd.DataFrame({"g": [3, 1, "middle"], "x": 0})
    assert_positions(load_model("model.json").predict(new), [2, 0, 1])
    new.to_csv("new.csv", index=False)
    assert main(["predict", "model.json", "new.csv", "-o", "out.csv"]) == 0
    assert_positions(pd.read_csv("out.csv"), [2, 0, 1])


@pytest.mark.parametrize("codes", [[3], [3, 1]])
@pytest.mark.parametrize(
    ("levels", "formula"), [([1, 2, 3], "y ~ x + g"), ([1, 2, 3], "y ~ x | g"), (list(LABELS.values()), "y ~ x + g")]
)
def test_labelled_new_rows_for_data_with_codes_or_with_labels(tmp_path, levels, formula, codes):
    new = labelled(pd.DataFrame({"g": codes, "x": 0}), tmp_path / "new.sav", LABELS)
    assert_positions(fitted(data(levels), formula).predict(new), np.array(codes) - 1)


def test_new_rows_own_labels_come_before_the_datas_codes(tmp_path):
    analysis = fitted(labelled(data([1, 2, 3]), tmp_path / "data.sav", LABELS))
    for label, note in (("High", ""), ("Other", "unseen level in g: Other")):
        predicted = analysis.predict(labelled(pd.DataFrame({"g": [1], "x": 0}), tmp_path / "new.sav", {1: label}))
        assert predicted.note.fillna("")[0].startswith(note) and (note or predicted.prediction[0] == pytest.approx(20))


def test_a_code_that_is_labelled_as_a_refusal_is_missing(tmp_path):
    analysis = fitted(labelled(data([1, 2, 3, 9]), tmp_path / "data.sav", LABELS | {9: "Refused"}))
    assert analysis.predict(pd.DataFrame({"g": [9], "x": 0})).note[0].startswith("missing value in g")


@pytest.mark.parametrize(
    ("levels", "own", "new", "option"),
    [
        (["男", "女"], "gbk", "gbk", None),
        (["男", "女"], "utf-8", "gbk", None),
        (["男", "女"], "gbk", "utf-8", "gbk"),
        (["Köln", "Zürich"], "cp1252", "utf-8", "cp1252"),
        (["нет", "да"], "cp1251", "cp1251", "cp1251"),
        (["нет", "да"], "utf-8", "koi8-r", None),
    ],
)
def test_a_single_word_is_read_in_the_encoding_that_makes_it_a_level(tmp_path, levels, own, new, option):
    data(levels).to_csv(tmp_path / "data.csv", index=False, encoding=own)
    (tmp_path / "new.csv").write_text(f"g,x\n{levels[1]},0\n", new)
    assert_positions(fitted(tmp_path / "data.csv", encoding=option).predict(tmp_path / "new.csv"), [1])


def test_levels_that_are_numbers_may_come_with_decimal_commas(write):
    assert_positions(fitted(data([0.5, 2.5, 7]), "y ~ x + C(g)").predict(write("g;x\n2,5;0\n0,50;0\n")), [1, 0])


def test_a_refusal_in_labelled_new_rows_is_no_number(tmp_path):
    new = labelled(pd.DataFrame({"g": [1, 2, 9], "x": 0}), tmp_path / "new.sav", LABELS | {9: "Refused"})
    predicted = fitted(data([1, 2, 3])).predict(new)
    assert_positions(predicted[:2], [0, 1])
    assert predicted.note[2].startswith("missing value in g")
