"""Forecasts of dated series and panels, against simulated truths and statsmodels."""

import json

import numpy as np
import pandas as pd
import pytest
from helpers import report_text
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.exponential_smoothing.ets import ETSModel

import regreport
from regreport import InputError, analyze
from regreport.cli import main
from regreport.fitting.smoothing import lingering_errors, smoothed_forecasts
from regreport.prediction.series.clock import Clock

QUICK = {"purpose": "predict", "folds": 2}
WEEKDAYS = np.array([10, 12, 12, 11, 16, -25, -36])


def rmse(predicted, truth):
    return float(np.sqrt(np.mean((np.asarray(predicted) - np.asarray(truth)) ** 2)))


def daily(n=500, seed=0):
    days = pd.date_range("2022-01-03", periods=n)
    truth = 200 + 0.1 * np.arange(n) + WEEKDAYS[days.day_of_week]
    return pd.DataFrame({"day": days, "riders": truth + np.random.default_rng(seed).normal(0, 4, n)}), truth


def monthly(n=72, seed=0):
    months = pd.date_range("2015-01-01", periods=n, freq="MS")
    truth = 1000 * 1.01 ** np.arange(n) * (1 + 0.3 * (months.month == 12) + 0.1 * np.sin(months.month.to_numpy()))
    return pd.DataFrame({"month": months, "sales": truth * np.random.default_rng(seed).lognormal(0, 0.02, n)}), truth


def stores(n=80, count=12, seed=0):
    """Each store has its own level and trend, and a promotion adds 30%."""
    random = np.random.default_rng(seed)
    frame = pd.MultiIndex.from_product(
        [[f"Store {k:02}" for k in range(count)], pd.date_range("2023-01-06", periods=n, freq="7D")]
    ).to_frame(index=False, name=["store", "week"])
    level = np.repeat(random.uniform(500, 5000, count), n) * (1 + 0.003 * np.tile(np.arange(n), count))
    frame["promo"] = (random.random(len(frame)) < 0.3).astype(int)
    truth = level * 1.3**frame.promo
    return frame.assign(sales=truth * random.lognormal(0, 0.03, len(frame))), truth


@pytest.fixture(scope="module")
def riders():
    return analyze(daily(528)[0][:500], "riders", folds=2)


@pytest.fixture(scope="module")
def panel():
    frame, truth = stores(88)
    is_past = frame.week < frame.week.unique()[80]
    return analyze(frame[is_past], "sales", horizon=8, **QUICK), frame[~is_past], truth[~is_past]


def test_weekdays_and_a_trend_are_forecast_by_default(riders):
    frame, truth = daily(528)
    forecast = riders.forecast(28)
    assert forecast.columns.tolist() == ["day", "prediction", "lower", "upper"]
    assert forecast.day.tolist() == frame.day[500:].tolist()
    assert rmse(forecast.prediction, truth[500:]) < 1.5
    assert ((forecast.upper - forecast.lower) / (2 * 1.96 * 4)).between(0.9, 1.5).all()
    np.testing.assert_allclose(riders.predict(frame[500:][["day"]]).prediction, forecast.prediction)
    assert "How well riders can be forecast" in str(riders) and "cannot be predicted" not in report_text(riders)


def test_a_saved_model_forecasts_and_is_evaluated_as_a_forecast(riders, tmp_path):
    riders.save_model(tmp_path / "model.json")
    model, later = regreport.load_model(tmp_path / "model.json"), daily(528)[0][500:]
    pd.testing.assert_frame_equal(model.predict(later), riders.predict(later))
    evaluation = model.evaluate(later).to_dict()
    assert evaluation["expected"]["metrics"]["rmse"] == pytest.approx(4, rel=0.15)
    assert evaluation["model"]["name"] == "forecast" and evaluation["change"] != "worse"
    assert model.evaluate(later.assign(riders=later.riders + 30)).to_dict()["verdict"] == "worse"


def test_rows_that_are_not_forecast_say_so_and_a_named_model_is_obeyed(riders):
    notes = riders.predict(pd.DataFrame({"day": ["2022-02-01", "2023-05-20", "2031-01-01"]})).note.fillna("")
    assert [note.startswith("forecast") for note in notes] == [False, True, False]
    assert "not forecast: over 500 periods ahead" in notes[2]
    frame = daily()[0]
    line = np.polyval(np.polyfit(np.arange(500), frame.riders, 1), 502)
    assert riders.predict(pd.DataFrame({"day": ["2023-05-20"]}), model="ols").prediction[0] == pytest.approx(line)


def test_growing_seasons_are_forecast_with_their_total():
    frame, truth = monthly(84)
    analysis = analyze(frame[:72], "sales", horizon=12, **QUICK)
    ahead = analysis.results["forecast"]["ahead"]
    np.testing.assert_allclose([each["prediction"] for each in ahead["by_period"]], truth[72:], rtol=0.04)
    assert [each["time"] for each in ahead["by_period"]] == frame.month[72:].dt.strftime("%Y-%m").tolist()
    low, high = ahead["total"]["interval"]
    assert low < frame.sales[72:].sum() < high < 1.15 * low
    assert ahead["earlier_total"] == pytest.approx(frame.sales[60:72].sum())
    assert "forecast" in analysis.figures and len(analysis.tables["forecast"]) == 13


@pytest.mark.parametrize(
    "spelled",
    [
        lambda months: {"month": months + pd.offsets.MonthEnd(0)},
        lambda months: {"month": months.dt.strftime("%b %Y")},
        lambda months: {"Year": months.dt.year, "Month": months.dt.month},
        lambda months: {"Year": months.dt.year, "Month": months.dt.strftime("%B")},
    ],
)
def test_the_way_that_months_are_written_and_the_order_of_rows_do_not_matter(spelled):
    frame = monthly(51)[0]
    other = pd.DataFrame(spelled(frame.month)).assign(sales=frame.sales)
    expected = analyze(frame[:48], "sales", horizon=3, **QUICK).forecast(3).prediction
    analysis = analyze(other[:48].sample(frac=1, random_state=0), "sales", horizon=3, **QUICK)
    np.testing.assert_allclose(analysis.forecast(3).prediction, expected)
    np.testing.assert_allclose(analysis.predict(other[48:].drop(columns="sales")).prediction, expected)
    if "Year" in other:
        assert analysis.forecast(3).iloc[:, :2].to_numpy().tolist() == other[48:].iloc[:, :2].to_numpy().tolist()


def test_a_date_may_be_spread_over_year_month_and_day():
    frame, truth = daily(207)
    apart = pd.DataFrame({"year": frame.day.dt.year, "month": frame.day.dt.month, "day": frame.day.dt.day})
    forecast = analyze(apart.assign(riders=frame.riders)[:200], "riders", horizon=7, **QUICK).forecast(7)
    assert forecast.iloc[:, :3].to_numpy().tolist() == apart[200:].to_numpy().tolist()
    assert rmse(forecast.prediction, truth[200:]) < 3


@pytest.mark.parametrize("step", ["D", "B", "7D", "14D", "MS", "ME", "QS", "YE", "h", "15min"])
def test_a_clock_goes_on_as_pandas_does_despite_gaps(step):
    times = pd.date_range("2001-01-01", periods=130, freq=step).to_numpy().astype("datetime64[s]").astype(int) / 86400
    known = np.delete(times[:120], [5, 40, 41])
    clock = Clock.of(known, is_date=True)
    assert clock.periods(known[-1:]) == 119
    np.testing.assert_allclose(clock.times(np.arange(120, 130)), times[120:], rtol=0, atol=1e-6)


def test_a_panel_is_forecast_by_unit_with_the_features_that_are_given(panel):
    analysis, future, truth = panel
    given, alone = analysis.forecast(8, future.drop(columns="sales")), analysis.forecast(8)
    assert given[["store", "week"]].to_numpy().tolist() == future[["store", "week"]].to_numpy().tolist()
    np.testing.assert_allclose(given.prediction, truth, rtol=0.06)
    assert rmse(alone.prediction, truth) > 4 * rmse(given.prediction, truth)
    np.testing.assert_allclose(analysis.predict(future).prediction, given.prediction)
    without = analysis.predict(future[["store", "week"]])
    np.testing.assert_allclose(without.prediction, alone.prediction)
    assert without.note.str.contains("needs all of promo").all()


def test_a_panel_says_which_scores_are_for_which_units_and_what_it_lacks(panel):
    analysis, future, _ = panel
    page = " ".join(str(analysis).split())
    assert "later rows of one known store" in page and "For a new store" in page
    assert "lacks the future values of promo" in page
    assert "not forecast: no recent rows of this store" in analysis.predict(future.assign(store="Other")).note.iloc[0]


def test_a_saved_panel_finds_its_units_without_naming_them(panel, tmp_path):
    analysis, future, truth = panel
    analysis.save_model(tmp_path / "model.json")
    assert "Store" not in (tmp_path / "model.json").read_text()
    predicted = regreport.load_model(tmp_path / "model.json").predict(future.assign(store=future.store.str.upper()))
    np.testing.assert_allclose(predicted.prediction, truth, rtol=0.06)


@pytest.mark.parametrize("kind", [int, float, str])
def test_numbered_units_are_found_however_they_are_typed(kind):
    frame, truth = stores(42)
    frame, is_past = frame.assign(store=frame.store.str[-2:].astype(int) + 101), frame.week < frame.week.unique()[40]
    predicted = analyze(frame[is_past], "sales", **QUICK).predict(frame[~is_past].astype({"store": kind}))
    np.testing.assert_allclose(predicted.prediction, truth[~is_past], rtol=0.08)


def test_a_unit_that_has_closed_is_not_forecast_and_one_that_opened_late_is():
    frame, _ = stores(60, 4)
    weeks = frame.week.unique()
    is_absent = ((frame.store == "Store 00") & (frame.week > weeks[30])) | (
        (frame.store == "Store 01") & (frame.week < weeks[52])
    )
    forecast = analyze(frame[~is_absent].drop(columns="promo"), "sales", horizon=2, **QUICK).forecast(2)
    usual = frame[frame.week >= weeks[52]].groupby("store").sales.mean()[1:]
    np.testing.assert_allclose(forecast.groupby("store").prediction.mean(), usual, rtol=0.25)


@pytest.mark.slow
def test_the_command_takes_future_features_and_its_report_verifies(tmp_path, monkeypatch, capsys):
    frame, truth = stores(64, 3)
    is_past = frame.week < frame.week.unique()[60]
    monkeypatch.chdir(tmp_path)
    frame[is_past].to_csv("sales.csv", index=False)
    frame[~is_past].drop(columns="sales").to_csv("plan.csv", index=False)
    command = ["analyze", "sales.csv", "-t", "sales", "--horizon", "4", "--folds", "2", "-o", "r.json"]
    assert main([*command, "--predict", "plan.csv", "--predictions", "planned.csv"]) == 0
    ahead = json.loads((tmp_path / "r.json").read_text())["forecast"]["ahead"]
    assert ahead["lacking"] == [] and ahead["total"]["estimate"] == pytest.approx(truth[~is_past].sum(), rel=0.03)
    assert ahead["total"]["estimate"] == pytest.approx(pd.read_csv("planned.csv").prediction.sum())
    assert main(["verify", "r.json", "sales.csv"]) == 0
    assert main([*command, "--predictions", "alone.csv", "--fail-on", "rmse>1"]) == 4
    assert pd.read_csv("alone.csv").week[:4].tolist() == frame.week[60:64].astype(str).tolist()


def test_features_that_explain_a_dated_table_keep_their_model():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=600), "a": random.normal(size=600)})
    frame["y"] = 5 * np.sin(3 * frame.a) + random.normal(0, 0.3, 600)
    analysis = analyze(frame[:560], "y", **QUICK)
    assert not analysis.results["forecast"]["is_used"]
    assert rmse(analysis.predict(frame[560:]).prediction, frame.y[560:]) < 1


@pytest.mark.parametrize(
    ("change", "horizon", "message"),
    [
        (
            lambda frame: frame.assign(month=np.random.default_rng(0).random(len(frame))).set_axis(
                ["x", "sales"], axis=1
            ),
            3,
            "No column says when",
        ),
        (lambda frame: pd.concat([frame, frame.assign(sales=frame.sales + 1)]), 3, "Several rows share a period"),
        (lambda frame: frame.assign(sales=np.where(frame.index % 3, "up", "down")), 3, "holds classes"),
        (lambda frame: frame[:8], 3, "has 8 periods"),
        (lambda frame: frame, 73, "73 periods from 72"),
    ],
)
def test_what_cannot_be_forecast_is_refused_with_its_cause(change, horizon, message):
    with pytest.raises(InputError, match=message):
        analyze(change(monthly()[0]), "sales", horizon=horizon)


@pytest.mark.slow
def test_intervals_cover_the_future_of_varied_series():
    covered, totals = [], []
    for seed in range(16):
        random = np.random.default_rng(seed)
        frame, truth = monthly(66, seed)
        wander = np.cumsum(random.normal(0, 25 * (seed % 2), 66))
        frame["sales"] = truth + wander + random.normal(0, 30, 66)
        ahead = analyze(frame[:60], "sales", horizon=6, models="ols", folds=2).results["forecast"]["ahead"]
        periods = pd.DataFrame(ahead["by_period"])
        covered += list(frame.sales[60:].reset_index(drop=True).between(periods.lower, periods.upper))
        totals.append(ahead["total"]["interval"][0] < frame.sales[60:].sum() < ahead["total"]["interval"][1])
    assert np.mean(covered) > 0.88 and np.mean(totals) > 0.8


def test_a_test_from_an_origin_knows_nothing_of_what_follows():
    frame = monthly()[0]
    changed = frame.assign(sales=frame.sales * np.where(frame.index >= 60, 3, 1))
    first, second = (
        analyze(each, "sales", horizon=1, **QUICK).state.predictions.forecast.test for each in (frame, changed)
    )
    is_earlier = first.origins <= 60
    assert 3 < is_earlier.sum() < len(is_earlier)
    np.testing.assert_allclose(first.predicted[is_earlier], second.predicted[is_earlier], rtol=1e-4)


@pytest.mark.parametrize("is_damped", [True, False])
def test_smoothing_forecasts_as_statsmodels_does(is_damped):
    y = np.log(monthly()[0].sales.to_numpy())
    y = (y - y.mean()) / y.std()
    options = {"trend": "add", "seasonal": "add", "seasonal_periods": 12, "initialization_method": "heuristic"}
    expected = ETSModel(pd.Series(y), damped_trend=is_damped, **options).fit(disp=False).forecast(30)
    np.testing.assert_allclose(smoothed_forecasts(y, 12, is_damped, np.array([72]), 30)[0], expected, atol=5e-3)


def test_lingering_errors_are_forecast_as_by_an_arma_model():
    random, signal = np.random.default_rng(0), np.zeros(3000)
    for t in range(1, 3000):
        signal[t] = 0.85 * signal[t - 1] + random.normal()
    errors = signal + random.normal(size=3000) + 4 * (np.arange(3000) > 2996)
    expected = ARIMA(errors, order=(1, 0, 1), trend="n").fit().forecast(5)
    np.testing.assert_allclose(lingering_errors(errors[None], 5)[0], expected, rtol=0.1)


def test_the_forecast_reads_as_chinese():
    page = str(analyze(monthly()[0].set_axis(["月份", "销量"], axis=1), "销量", horizon=3, lang="zh", **QUICK))
    assert "未来 3 个月" in page and not {*page.replace("RMSE", "")} & {*"abcdefghijklmnopqrstuvwxyz"}


def test_a_future_that_lacks_one_feature_is_forecast_from_the_others():
    frame, truth = stores(66, 3)
    frame["visitors"] = frame.sales / 20 * np.random.default_rng(1).lognormal(0, 0.05, len(frame))
    is_past = frame.week < frame.week.unique()[60]
    analysis, plan = analyze(frame[is_past], "sales", horizon=6, **QUICK), frame[~is_past][["store", "week", "promo"]]
    assert "visitors" in analysis.results["forecast"]["features"]
    np.testing.assert_allclose(analysis.forecast(6, plan).prediction, truth[~is_past], rtol=0.06)
    np.testing.assert_allclose(analysis.predict(plan).prediction, truth[~is_past], rtol=0.06)


def test_a_series_that_totals_the_others_is_not_added_to_them():
    frame = stores(40, 3)[0].drop(columns="promo")
    whole = frame.groupby("week", as_index=False).sales.sum().assign(store="TotalUS")
    analysis = analyze(pd.concat([frame, whole]), "sales", horizon=4, **QUICK)
    assert analysis.results["forecast"]["ahead"]["total"]["estimate"] == pytest.approx(
        4 * whole.sales[-10:].mean(), rel=0.15
    )
    assert "under a year" in " ".join(str(analysis).split())


def test_a_forecast_of_sales_that_have_stopped_no_longer_holds(panel):
    analysis, future, _ = panel
    evaluation = analysis.fitted_model().evaluate(future.assign(sales=0)).to_dict()
    assert evaluation["verdict"] == "worse" and {"id": "bias", "status": "fail"} in evaluation["checks"]


def test_a_stray_late_row_is_named_and_costs_no_default_report():
    frame = stores(30, 3)[0]
    frame.loc[len(frame)] = ["Store 99", frame.week.max() + pd.Timedelta(weeks=10), 0, 100.0]
    assert "forecast" not in analyze(frame, "sales", **QUICK).results
    with pytest.raises(InputError, match="No series with a past reaches the last periods"):
        analyze(frame, "sales", horizon=2)
