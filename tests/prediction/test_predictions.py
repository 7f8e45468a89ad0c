import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from helpers import houses

from benchmarks import calibration, scenarios
from regreport import InputError, analyze
from regreport.cli import main

FRAME, NEW = houses(150), houses(6, seed=1).assign(area=500.0, age=30, rate=1.0)
FORMULA = "price ~ zone + area + age + rate"


def test_intervals_are_exact_where_the_checks_pass():
    expected = smf.ols(FORMULA, FRAME).fit().get_prediction(NEW).summary_frame(0.1)
    found = analyze(FRAME, "price", level=0.9, models="ols").predict(NEW, model="ols")
    assert found[["prediction", "lower", "upper"]].to_numpy() == pytest.approx(
        expected[["mean", "obs_ci_lower", "obs_ci_upper"]].to_numpy()
    )


@pytest.mark.parametrize("name", scenarios.COVERAGE)
@pytest.mark.slow
def test_intervals_cover_what_they_claim(name):
    wide, top, narrow = np.mean([calibration.coverage(name, 400, seed) for seed in range(8)], axis=0)
    assert 0.93 <= wide <= 0.97 and top >= 0.925 and 0.77 <= narrow <= 0.83


def test_rows_come_back_in_order_with_reasons():
    new = NEW.set_axis(list("fedcba")).assign(
        zone=["NORTH ", "west", None, "east", "east", "east"], area=[500, 500, 500, np.nan, 9000, 500]
    )
    found = analyze(FRAME, "price", models="ols").predict(new)
    pd.testing.assert_frame_equal(found[new.columns], new)
    assert found.prediction.notna().all()
    assert found.extrapolation.tolist() == [False, False, False, False, True, False]
    gaps = ["unseen level in zone: west", "missing value in zone", "missing value in area"]
    assert found.note.tolist()[1:4] == [f"{gap}; filled in from the training rows" for gap in gaps]
    with pytest.raises(InputError, match='new rows called "age"'):
        analyze(FRAME, "price", models="ols").predict(new.drop(columns="age"))


def test_a_log_target_comes_back_on_its_own_scale():
    fit = smf.ols("np.log(price) ~ area + age", FRAME).fit()
    found = analyze(FRAME, formula="log(price) ~ area + age", models="ols").predict(NEW, model="ols")
    assert found.prediction.to_numpy() == pytest.approx(np.exp(fit.predict(NEW)) * np.exp(fit.resid).mean())
    assert (found.lower < found.prediction).all() and (found.prediction < found.upper).all()


def test_classes_get_probabilities():
    frame = FRAME.assign(price=np.where(FRAME.price + 900 * np.sin(FRAME.index) > 11_000, "high", "low"))
    expected = smf.logit(FORMULA, frame.assign(price=(frame.price == "low") * 1)).fit(disp=False).predict(NEW)
    found = analyze(frame, "price", models="logistic").predict(NEW, model="logistic")
    assert found["p[low]"].to_numpy() == pytest.approx(expected, rel=1e-6)
    assert list(found.prediction) == list(np.where(expected > 0.5, "low", "high"))


def test_files_keep_their_own_columns_and_start_no_formula(write, tmp_path):
    data = write(FRAME.replace({"east": "NA"}).to_csv(index=False))
    new = write(
        "New flats\n\nref;=x;Zone;area;age;rate\n007;=1+1;NA;1.500,5;30;-1,5\n008;@a;north;500;30;1\n", "new.csv"
    )
    out, residuals = tmp_path / "out.csv", tmp_path / "residuals.csv"
    arguments = [
        data,
        "-t",
        "price",
        "-o",
        tmp_path / "r.json",
        "--predict",
        new,
        "--predictions",
        out,
        "--residuals",
        residuals,
    ]
    assert main(["analyze", *map(str, arguments)]) == 0
    found, fit = pd.read_csv(out, dtype=str, keep_default_na=False), smf.ols(FORMULA, FRAME).fit()
    assert found.iloc[:, :3].to_dict("list") == {
        "ref": ["007", "008"],
        "'=x": ["'=1+1", "'@a"],
        "Zone": ["NA", "north"],
    }
    assert float(found.prediction[0]) == pytest.approx(fit.predict(NEW.assign(zone="east", area=1500.5, rate=-1.5))[0])
    assert pd.read_csv(residuals).set_index("row").residual[1] == pytest.approx(fit.resid[0])


@pytest.mark.parametrize(
    ("first", "message"), [("north,tbd,later,open", '"tbd" on line 2'), ("north,9,30,2%", '"rate" is in %')]
)
def test_a_doubtful_new_row_stops_rather_than_vanishes(write, first, message):
    new = write(f"zone,area,age,rate\n{first}\nsouth,500,30,1%\neast,600,30,3%\n")
    with pytest.raises(InputError, match=message):
        analyze(FRAME, "price", models="ols").predict(new)


@pytest.mark.parametrize("kind", [bool, int])
def test_predicted_classes_keep_the_datas_type(kind):
    frame = FRAME.assign(price=(FRAME.price + 900 * np.sin(FRAME.index) > 11_000).astype(kind))
    found = analyze(frame, "price", models="logistic").predict(frame).prediction
    assert (found == frame.price).mean() > 0.8 and found.dtype.kind == np.dtype(kind).kind


@pytest.mark.parametrize(
    "rows",
    [
        ["A,500,2", "B,1000,3", "C,1500,3", "D,3000,5"],
        ["A,500,2", "B,1000,3", "C,1500,3", "Total,3000,8", "Max,1500,3"],
        ["1,2,3"],
        [",,", "A,500,2", ",,", "# 4,600,1", "Rose Cottage,,", "No 5: old mill,,", ",,"],
    ],
)
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_every_new_row_comes_back(write, tmp_path, rows, suffix):
    path = write("\n".join(["house,area,age", *rows[:2], "", "  ", *rows[2:], ""]))
    new = pd.read_csv(path)
    if suffix == "xlsx":
        new = new.loc[: new.last_valid_index()]
        new.to_excel(path := tmp_path / "new.xlsx", index=False)
    found = analyze(FRAME, "price", features="area,age", models="ols").predict(path, model="ols")
    expected = smf.ols("price ~ area + age", FRAME).fit().predict(new)
    is_filled = found.note.str.contains("filled in").to_numpy()
    assert found.prediction.notna().all()
    assert found.prediction.mask(is_filled).to_numpy() == pytest.approx(expected.to_numpy(), nan_ok=True)
