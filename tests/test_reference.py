"""Against R's and NIST's answers, which are read where they lie."""

import json
import runpy

import pytest
from helpers import SHARED, assert_matches, check, claimed, column_of, model, needs_shared, summary_of

import regreport
from regreport.cli import main

pytestmark = [needs_shared, pytest.mark.slow]
REFERENCE, INPUTS = SHARED / "reference", SHARED / "inputs"
FIELD, DESIGNS, TEXTBOOK = SHARED / "field", SHARED / "designs", SHARED / "textbook"
# Page one leaves out one of the two outlying days, misses the year in which the ships were built, and claims a small
# part of the deaths. At least 57 of the 63 cases must stay sound, and at most 2 may be wrong.
KNOWN = {"stackloss.csv": "weak", "ships.csv": "wrong"}
NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley", *(f"Wampler{n}" for n in range(1, 6))]


def cases_of(folder):
    return json.loads((folder / "cases.json").read_text("utf-8")) if folder.is_dir() else []


def without_rivals(case):
    """For a case that is about reading and inference, which the models that predict do not touch."""
    return case | {"options": {"models": "baseline", **case.get("options", {})}}


def answers_for(name):
    return json.loads((REFERENCE / "expected" / f"{name}.json").read_text())


def analyzed(name, **options):
    expected = answers_for(name)
    return regreport.analyze(REFERENCE / "data" / f"{name}.csv", expected["target"], **options), expected


@pytest.mark.parametrize(
    "name", ["diabetes", "boston", "auto", "prestige", "airquality", "mtcars_aliased", "birthwt", "iris"]
)
def test_equals_r(name):
    analysis, expected = analyzed(name, models="baseline")
    results = analysis.to_dict()
    found = {**results["data"], **results["inference"], **results["diagnostics"]}
    if shapiro := expected.pop("shapiro", None):
        assert found["shapiro"]["statistic"] == pytest.approx(shapiro["statistic"], rel=1e-7)
        assert found["shapiro"]["p_value"] == pytest.approx(shapiro["p_value"], rel=1e-5)
    compared = {
        key: value for key, value in expected.items() if key not in ("features", "categorical", "task", "penalized")
    }
    assert_matches(found, compared, 1e-5 if name == "iris" else 1e-8)


@pytest.mark.parametrize("name", ["diabetes", "boston"])
def test_lasso_equals_glmnet(name):
    for fit in answers_for(name)["penalized"]:
        found = model(analyzed(name, alpha=fit["lambda"], test_size=0, models="lasso")[0], "lasso")["coefficients"]
        assert found == pytest.approx({row["term"]: row["estimate"] for row in fit["coefficients"]}, rel=1e-3, abs=0)


def test_separated_iris_has_no_inference_and_a_penalized_recommendation():
    analysis, expected = analyzed("iris_separated")
    assert analysis.results["inference"] is None
    assert check(analysis, "separation")["status"] == "fail"
    assert check(analysis, "separation")["evidence"]["class"] == expected["separated_class"]
    assert analysis.results["recommended"] in ("ridge", "lasso", "elastic_net")


@pytest.mark.parametrize("name", NIST)
def test_thirteen_digits_on_nist(name):
    case = json.loads((REFERENCE / "nist" / "certified.json").read_text())[name]
    analysis = regreport.analyze(REFERENCE / "nist" / case["file"], **case["model"])
    inference = analysis.results["inference"]
    assert list(analysis.coefficients.term) == case["terms"]
    found = [*column_of(analysis, "estimate"), *column_of(analysis, "std_error"), inference["sigma"], inference["r2"]]
    certified = map(float, [*case["estimates"], *case["std_errors"], case["residual_sd"], case["r2"]])
    for value, truth in zip(found, certified, strict=True):
        assert abs(value - truth) <= 1e-13 * (abs(truth) or 1)


def test_boston_page_one_tells_of_curvature_and_spread():
    analysis = analyzed("boston")[0]
    text = summary_of(analysis)
    kinds = {claim["feature"]: claim["kind"] for claim in analysis.results["claims"]}
    assert {kinds["lstat"], kinds["dis"]} <= {"doubling", "curve"} and "- lstat: " in text
    assert "spread of the residuals is uneven" in text


SAME_FIT = ["semicolon.csv", "money.csv", "title-total.csv", "trailing-comma.csv", "unicode-text.txt", "row-index.csv"]
SAME_FIT += ["typed-levels.csv", "workbook.xlsx", "small-ints.dta"]


@pytest.mark.parametrize("file", SAME_FIT)
def test_untidy_input_gives_the_clean_fit(file):
    clean, untidy = (regreport.analyze(INPUTS / name, "price", degree=2, models="ols") for name in ("clean.csv", file))
    assert untidy.results["data"]["rows_used"] == 60
    assert untidy.results["inference"] == clean.results["inference"]


@pytest.mark.parametrize(
    ("file", "target", "slope"), [("gbk.csv", "价格", "面积"), ("odd-names.csv", "price", "area {{m}} <2>")]
)
def test_renamed_input_gives_the_clean_slopes(file, target, slope):
    clean, renamed = (
        regreport.analyze(INPUTS / "clean.csv", "price", models="ols"),
        regreport.analyze(INPUTS / file, target, models="ols"),
    )
    assert column_of(renamed, "estimate")[-3:] == pytest.approx(column_of(clean, "estimate")[-3:], rel=1e-10)
    assert renamed.results["inference"]["r2"] == pytest.approx(clean.results["inference"]["r2"], rel=1e-12)
    assert slope in claimed(renamed)


def test_faulty_inputs(tmp_path, capsys):
    marks = regreport.analyze(INPUTS / "missing-marks.csv", "price", models="ols")
    assert marks.results["data"]["rows_used"] == 56 and {"area", "age"} <= set(marks.coefficients.term)

    assert main(["analyze", str(INPUTS / "typo.csv"), "-t", "price", "-o", str(tmp_path / "r.json")]) == 2
    message = capsys.readouterr().err
    assert all(part in message for part in ("area", "line 13", "8o.5", "--na-value"))

    code = regreport.analyze(INPUTS / "missing-code.csv", "price", models="ols")
    assert (check(code, "data_quality")["status"], check(code, "data_quality")["features"]) == ("caution", ["age"])
    assert "--keep-value age=-999" in summary_of(code) and code.results["data"]["rows_used"] < 60

    robust = (
        regreport.analyze(INPUTS / "one-row-level.csv", "price", models="ols")
        .coefficients.set_index("term")
        .robust_std_error
    )
    assert robust.isna().sum() == 1 and robust.isna().idxmax().startswith("region[")


@pytest.mark.parametrize("case", cases_of(FIELD), ids=lambda case: case["file"])
def test_files_from_the_field(case):
    runpy.run_path(str(FIELD / "check.py"))["check"](FIELD, without_rivals(case))


@pytest.mark.parametrize(
    "case",
    [each for each in cases_of(DESIGNS) if each["kind"] == "family" or {"effect", "formula"} & each["options"].keys()],
    ids=lambda case: case["name"],
)
def test_families_equal_r(case):
    runpy.run_path(str(DESIGNS / "check.py"))["check"](DESIGNS, without_rivals(case))


def test_imputation_agrees_with_mice():
    case = next(each for each in cases_of(DESIGNS) if each["name"] == "impute")
    runpy.run_path(str(DESIGNS / "check.py"))["check"](DESIGNS, without_rivals(case))


@pytest.mark.parametrize("case", cases_of(TEXTBOOK), ids=lambda case: f"{case['file']}-{case['target']}")
def test_page_one_of_a_textbook_dataset(case):
    # The reported model is the same whichever models are compared for prediction.
    results = regreport.analyze(TEXTBOOK / "data" / case["file"], case["target"], models="baseline").to_dict()
    grade, reasons = runpy.run_path(str(TEXTBOOK / "grade.py"))["grade"](case, results)
    assert grade in ("sound", KNOWN.get(case["file"])), reasons
    if grade == "wrong":
        assumed = {name for each in results["reported"]["assumptions"] for name in each["columns"]}
        assert {reason.split()[-1] for reason in reasons} & assumed, "the right reading is not among the assumptions"
