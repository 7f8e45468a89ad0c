"""Kinds of table that people keep, on which a page must agree with what a reader works out from the rows."""

import numpy as np
import pandas as pd
import pytest
from helpers import page_one
from scipy import special
from tables import claim, decided, line, quick, rows_used


@pytest.fixture
def random():
    return np.random.default_rng(11)


def leaks(analysis):
    return {name for each in analysis.reported.decisions if each["kind"] == "leak" for name in each["subjects"]}


def test_a_product_of_numbers_far_from_zero_does_not_upset_the_ranking(random):
    north, east = random.normal(size=(2, 2000))
    y = 5 * north + east + 1.5 * north * east + random.normal(size=2000)
    analysis = quick(pd.DataFrame({"north": 47 + north / 10, "east": -122 + east / 10, "y": y}), "y")
    assert "curve" in decided(analysis)
    assert [each["feature"] for each in analysis.results["claims"]] == ["north", "east"]


def test_unadjusted_means_are_those_of_the_rows_at_the_quoted_values(random):
    grade = random.choice([5, 6, 7, 8, 9, 10], 3000, p=[0.04, 0.08, 0.45, 0.27, 0.12, 0.04])
    frame = line(random, 3000).assign(grade=grade).eval("y = y + 2 * grade")
    (found,) = claim(quick(frame, "y"), "grade")["comparisons"]
    assert found["observed"] == pytest.approx(frame.groupby("grade").y.mean()[[found["start"], found["end"]]].tolist())


def test_the_weakest_and_strongest_of_many_levels_are_compared(random):
    effects = dict(zip("pqrstuv", [3, 5, 4, 4.2, 3.5, 2, 0], strict=True))
    frame = line(random, 1400).assign(k=np.tile(list(effects), 200))
    first, *_ = claim(quick(frame.assign(y=frame.y + frame.k.map(effects)), "y"), "k")["comparisons"]
    assert {first["start"], first["end"]} == {"q", "v"}


def test_skewed_amounts_that_go_together_by_rank_are_one_finding(random):
    size = random.normal(size=600)
    frame = pd.DataFrame({"visits": np.exp(2 * size), "staff": 20 + 3 * size + random.normal(0, 0.8, 600)})
    assert abs(frame.corr().iloc[0, 1]) < 0.8 < frame.corr("spearman").iloc[0, 1]
    (found,) = quick(frame.assign(y=size + random.normal(size=600)), "y", plain=True).results["claims"]
    assert {found["feature"], *found["together_with"]} == {"visits", "staff"}


def test_a_vast_amount_is_taken_in_logs_in_a_model_of_odds(random):
    amount = random.lognormal(0, 2, 1500)
    frame = pd.DataFrame({"amount": amount, "y": 1 * (random.random(1500) < special.expit(0.7 * np.log(amount)))})
    (found,) = claim(quick(frame.assign(b=random.normal(size=1500)), "y"), "amount")["comparisons"]
    truth = special.expit(0.7 * np.log([found["start"], found["end"]]))
    assert [found["start_mean"], found["end_mean"]] == pytest.approx(truth, abs=0.05)


def test_classes_that_cannot_be_fitted_together_still_get_their_findings(random, monkeypatch):
    monkeypatch.setattr("regreport.fitting.families.multinomial._MOST_FIRTH_WORK", 0)
    frame = pd.DataFrame({"habit": random.choice(["p", "q"], 400), "town": random.choice(list("abcdefgh"), 400)})
    chances = np.where((frame.habit == "p").to_numpy()[:, None], [0.7, 0.2, 0.1], [0.2, 0.4, 0.4])
    frame["y"] = [random.choice(["no", "some", "very"], p=each) for each in chances]
    frame.loc[(frame.town == "a") & (frame.y == "very"), "y"] = "some"
    analysis = quick(frame, "y")
    found = claim(analysis, "habit")
    (compared,) = found["comparisons"]
    shares = (frame.y == compared["of_class"]).groupby(frame.habit).mean()
    assert not analysis.results["verdict"]["estimable"] and not found["adjusted"]
    assert [compared["start_mean"], compared["end_mean"]] == pytest.approx(shares.tolist(), abs=1e-4)
    assert "For habit, nothing else is held fixed" in page_one(analysis)


def test_a_few_dates_that_many_rows_share_are_compared(random):
    frame = line(random, 400).assign(date=np.repeat(pd.date_range("2020-01-01", periods=10, freq="MS"), 40))
    frame["y"] += 6 * (frame.date.dt.month == 5)
    (found,) = claim(quick(frame.sample(frac=1, random_state=0), "y"), "date")["comparisons"]
    assert "2020-05-01" in (found["start"], found["end"])
    assert abs(found["end_mean"] - found["start_mean"]) == pytest.approx(6, abs=0.8)


def test_two_large_rows_on_a_rare_weekday_are_no_weekly_pattern(random):
    days = pd.date_range("2001-01-05", periods=300, freq="7D").to_numpy().copy()
    days[::40] -= np.timedelta64(3, "D")
    frame = line(random, 300).assign(date=days)
    frame.loc[[0, 40], "y"] += 40
    assert "date" not in {each["feature"] for each in quick(frame, "y", skip="outliers").results["claims"]}


def test_whether_the_target_beat_another_column_is_set_aside_and_a_department_is_not(random):
    ours, theirs = random.normal(28, 10, (2, 300)).round()
    frame = pd.DataFrame({"against": theirs, "result": np.where(ours > theirs, "won", "lost"), "y": ours})
    assert leaks(quick(frame.assign(b=random.normal(size=300)), "y")) == {"result"}
    sews = random.random(300) < 0.5
    frame = pd.DataFrame(
        {"stock": sews * random.uniform(100, 900, 300), "sews": sews, "y": random.uniform(0.5, 1, 300)}
    )
    assert not leaks(quick(frame.assign(b=random.normal(size=300)), "y"))


def test_a_column_that_is_the_target_on_most_rows_is_set_aside(random):
    frame = line(random, 300)
    assert leaks(quick(frame.assign(k=frame.y * random.choice([1, 0.8, 70], 300, p=[0.7, 0.2, 0.1])), "y")) == {"k"}


def test_a_margin_made_from_a_profit_is_set_aside(random):
    frame = pd.DataFrame({"sales": random.lognormal(4, 1, 300).round(2), "discount": random.uniform(0, 0.6, 300)})
    frame["y"] = (frame.sales * (0.3 - frame.discount + random.normal(0, 0.1, 300))).round(2)
    assert leaks(quick(frame.assign(k=(100 * frame.y / frame.sales).round(1)), "y")) == {"k"}


def test_products_of_a_class_that_are_named_after_it_are_set_aside(random):
    frame = pd.DataFrame({"offer": random.integers(0, 2, 500), "male": random.integers(0, 2, 500)})
    frame["came"] = 1 * (random.random(500) < 0.3 + 0.4 * frame.offer)
    analysis = quick(frame.eval("came_male = came * male"), "came")
    assert leaks(analysis) == {"came_male"} and claim(analysis, "offer")


def test_rows_that_differ_in_a_column_outside_the_model_are_no_duplicates(random):
    frame = pd.DataFrame({"k": random.integers(0, 5, 200), "b": random.normal(size=200), "y": random.poisson(3, 200)})
    frame = pd.concat([frame, frame[:30]])
    assert rows_used(quick(frame, "y", features="k", drop_duplicates=True)) == 200
    assert rows_used(quick(frame, "y", exclude="b", drop_duplicates=True)) == 200


def test_bands_of_a_feature_are_not_clustered_on(random):
    frame = line(random, 900)
    analysis = quick(frame.assign(k=pd.qcut(frame.a, 12, labels=list("mnopqrstuvwx")).astype(str)), "y")
    assert analysis.reported.settings.get("group") is None and claim(analysis, "a")["comparisons"]


def test_an_amount_in_millions_with_a_zero_is_no_count(random):
    frame = line(random, 400)
    frame["y"] = np.exp(frame.y / 3 + 12).round().mask(frame.index < 9, 0)
    assert quick(frame, "y").reported.family == "quasipoisson"


def test_a_survey_export_stacked_row_numbers_and_compact_dates_are_read(random, tmp_path):
    answers = pd.DataFrame({"Smoke?": random.choice(["Yes", "No"], 80), "Drink?": random.choice(["Yes", "No"], 80)})
    path = tmp_path / "survey.csv"
    path.write_text("Smoke?,Drink?\nResponse,Response\n" + answers.to_csv(index=False, header=False))
    assert quick(path, "Drink?").results["data"]["rows_read"] == 80

    days = pd.Timestamp("2014-05-02") + pd.to_timedelta(random.integers(0, 60, 120), "D")
    line(random, 120).assign(sold=days.strftime("%Y%m%dT000000")).set_axis(np.arange(120) % 30).to_csv(path)
    assert quick(path, "y").results["data"]["features"] == ["a", "b"]


def test_bands_of_the_target_leak_though_the_unrated_stand_apart(random):
    rating = np.where(random.random(1500) < 0.2, 0, random.uniform(2, 5, 1500).round(1))
    colour = pd.cut(rating, [-1, 1, 2.45, 3.45, 3.95, 5], labels=["white", "red", "amber", "yellow", "green"])
    frame = pd.DataFrame({"colour": colour.astype(str), "x": rating + random.normal(0, 3, 1500), "rating": rating})
    assert leaks(quick(frame, "rating")) == {"colour"}


@pytest.mark.parametrize("is_shuffled", [False, True])
def test_the_target_in_todays_money_leaks(random, is_shuffled):
    day = pd.Timestamp("1990-01-01") + pd.to_timedelta(np.sort(random.integers(0, 9000, 400)), "D")
    x = random.normal(size=400)
    takings = np.exp(5 + x + random.normal(size=400)).round(2)
    frame = pd.DataFrame({"day": day, "x": x, "real": takings * 1.04 ** (2015 - day.year), "takings": takings})
    assert leaks(quick(frame.sample(frac=1, random_state=0) if is_shuffled else frame, "takings")) == {"real"}


def test_a_share_of_the_months_total_leaks(random):
    frame = pd.DataFrame({"period": np.repeat(np.arange(40), 10), "x": random.normal(size=400)})
    frame["sold"] = np.exp(6 + frame.x + random.normal(0, 0.5, 400) + random.normal(0, 0.4, 40)[frame.period]).round()
    frame["part"] = (100 * frame.sold / frame.groupby("period").sold.transform("sum")).round(2)
    assert leaks(quick(frame, "sold")) == {"part"}


def test_a_close_measurement_in_time_order_is_no_rate(random):
    load = np.exp(np.cumsum(random.normal(0, 0.05, 400)) + random.normal(0, 0.3, 400))
    frame = pd.DataFrame({"load": load, "x": random.normal(size=400)})
    assert not leaks(quick(frame.assign(heat=load * np.exp(0.1 * frame.x + random.normal(0, 0.1, 400))), "heat"))


def test_the_logarithm_of_a_rate_of_the_target_leaks(random):
    frame = pd.DataFrame({"hours": random.integers(20, 60, 300), "school": random.normal(12, 2, 300)})
    frame["pay"] = np.exp(6 + 0.1 * frame.school + random.normal(0, 0.3, 300)).round()
    assert leaks(quick(frame.assign(lph=np.log(frame.pay / frame.hours)), "pay")) == {"lph"}


def test_a_total_is_kept_over_its_parts_where_it_tells_more(random):
    frame = pd.DataFrame({"upper": random.integers(50, 200, 300), "lower": random.integers(0, 120, 300)})
    frame = frame.eval("whole = upper + lower")
    assert (
        quick(frame.assign(y=frame.whole + random.normal(0, 30, 300)), "y").results["claims"][0]["feature"] == "whole"
    )


def test_rows_that_miss_an_identity_in_numbers_are_no_outliers(random):
    users = random.normal(50, 10, 200)
    extra = np.where(random.random(200) < 0.2, random.uniform(2, 4, 200), 0)
    frame = pd.DataFrame({"users": users, "x": random.normal(size=200), "visits": 1.3 * users + extra})
    assert rows_used(quick(frame, "visits", features=["users", "x"])) == 200


def test_separated_classes_with_many_gaps_keep_their_rows(random):
    frame = pd.DataFrame(random.normal(size=(240, 10)), columns=list("abcdefghij"))
    frame["outcome"] = pd.cut(frame.a + random.normal(size=240), [-9, -0.5, 0.5, 9], labels=list("pqr")).astype(str)
    frame["rare"] = np.where(frame.outcome.eq("p") & (random.random(240) < 0.1), "seen", "unseen")
    frame[list("bcdef")] = frame[list("bcdef")].mask(random.random((240, 5)) < 0.1)
    assert rows_used(quick(frame, "outcome")) == 240


def test_a_share_of_two_counts_is_worked_out_from_them(random):
    frame = pd.DataFrame(random.integers(50, 900, (90, 2)), columns=["ayes", "noes"]).assign(x=random.normal(size=90))
    analysis = quick(frame.assign(y=(100 * frame.ayes / (frame.ayes + frame.noes)).round(1)), "y")
    assert leaks(analysis) == {"ayes", "noes"}
    assert "100 × ayes / (ayes + noes)" in page_one(analysis)


def test_lettered_levels_beside_a_measurement_are_no_blocks(random):
    grade, line_of = random.integers(0, 5, 12_000), random.integers(0, 3, 12_000)
    frame = pd.DataFrame(
        {"grade": np.array(list("ABCDE"))[grade], "shift": np.array(["day", "late", "night"])[line_of]}
    )
    frame["x"] = random.normal(size=12_000)
    frame["y"] = frame.x + random.normal(size=(5, 3))[grade, line_of] + random.normal(size=12_000)
    assert "random" not in decided(quick(frame, "y"))


def test_an_amount_that_only_one_class_has_is_left_out():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"age": random.normal(size=1500)})
    frame["y"] = 1 * (frame.age + random.logistic(size=1500) > 1)
    frame["refund"] = frame.y * (random.random(1500) < 0.7) * random.gamma(2, 50, 1500).round()
    assert quick(frame, "y").reported.settings["exclude"] == ["refund"]


def test_a_ranking_by_a_total_goes_with_that_total():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.gamma(2, 5, (300, 3)).round(2), columns=["y", "east", "west"])
    frame["all"] = frame.sum(axis=1).round(2)
    frame["place"] = frame["all"].rank(ascending=False, method="min")
    assert {*quick(frame, "y").reported.settings["exclude"]} == {"all", "place"}


def test_a_count_that_the_target_follows_in_steps_stays_a_number():
    random = np.random.default_rng(0)
    visits = random.integers(0, 14, 500)
    frame = pd.DataFrame({"visits": visits, "y": 3.0 * (visits > 4) + 3 * (visits > 9) + random.normal(size=500)})
    assert not quick(frame, "y").reported.settings["categorical"]


def test_a_code_that_fills_most_of_a_column_is_missing_where_gaps_are_a_level():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.uniform(5, 90, (400, 3)).round(1), columns=["a", "b", "y"])
    frame.loc[:19, "a"], frame.loc[60:, "b"] = -200, -200
    (quality,) = (
        each for each in quick(frame, "y", gaps_as_level="b").results["checks"] if each["id"] == "data_quality"
    )
    assert {each["column"]: each["count"] for each in quality["evidence"]["codes"]} == {"a": 20, "b": 340}


def test_rows_that_repeat_on_one_date_do_not_follow_each_other_in_time():
    random = np.random.default_rng(0)
    frame = line(random, 300).assign(day=pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 12, 300), "D"))
    frame = frame.loc[frame.index.repeat(3)].assign(z=random.normal(size=900)).sample(frac=1, random_state=0)
    frame = frame.assign(**{f"c{k}": frame.a.rank() % (k + 2) for k in range(3)})
    assert "time" not in decided(quick(frame, "y"))


def test_a_product_that_a_few_huge_rows_blur_is_found():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"sales": random.lognormal(4, 1.7, 4000), "cut": random.choice([0, 0.1, 0.2, 0.5], 4000)})
    frame["y"] = frame.sales * (0.3 - frame.cut + random.normal(0, 0.12, 4000))
    assert any(each["partner"] for each in quick(frame, "y").results["claims"])


def test_a_rating_that_is_a_column_cut_into_bands_is_said_to_be():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"place": random.uniform(0, 100, 400).round(1)})
    frame = frame.assign(score=(frame.place + random.normal(20, 5, 400)).abs(), y=(frame.place + 10) // 20)
    analysis = quick(frame, "y")
    assert analysis.results["verdict"]["relation"]["edges"] == pytest.approx([10, 30, 50, 70, 90], abs=1)
    assert "exposure" not in decided(analysis)


def test_a_mostly_blank_column_stays_where_having_it_matters():
    random = np.random.default_rng(0)
    frame, has = line(random, 400), random.random(400) < 0.35
    frame = frame.assign(card=np.where(has, random.choice(["p", "q"], 400), None), y=frame.y + 2 * has)
    assert quick(frame, "y").reported.settings["gaps_as_level"] == ["card"]


def test_a_job_that_all_but_sets_the_pay_is_the_finding(random):
    job = random.integers(0, 6, 200)
    frame = pd.DataFrame({"post": np.array(list("uvwxyz"))[job], "age": 25 + 3 * job + random.normal(0, 5, 200)})
    analysis = quick(frame.assign(y=10 * job + random.normal(0, 1.3, 200)), "y")
    assert analysis.results["claims"][0]["feature"] == "post"


def test_a_weight_a_week_later_is_explained_by_the_first_one(random):
    start, lost = random.normal(280, 50, 300).round(), random.normal(6, 2, 300)
    frame = pd.DataFrame({"start": start, "y": (start * (1 - lost / 100)).round(), "age": random.normal(size=300)})
    analysis = quick(frame.assign(lost=100 * (1 - frame.y / start)), "y")
    assert analysis.results["claims"][0]["feature"] == "start" and "trials" not in decided(analysis)


def test_serial_numbers_are_no_feature_where_later_batches_differ_a_little(random):
    frame = line(random, 800).assign(lot=167_000_000 + random.permutation(900_000)[:800])
    frame["y"] += 2 * (frame.lot > 167_450_000)
    assert "lot" not in quick(frame, "y").results["data"]["features"]


def test_a_level_without_an_outcome_counts_only_the_rows_that_are_known_to_have_it(random):
    frame = pd.DataFrame({"a": random.normal(size=400), "sign": random.choice(["no", "yes"], 400)})
    frame["y"] = 1 * ((frame.sign == "yes") | (frame.a + random.logistic(size=400) > 0))
    frame.loc[:79, "sign"] = None
    (found,) = quick(frame, "y").results["verdict"]["absences"]
    assert found["cases"] == (frame.sign == "yes").sum()


def test_three_numbered_outcomes_may_be_classes(random):
    frame = line(random, 300)
    found = quick(frame.assign(y=1 + pd.qcut(frame.y, 3, labels=False)), "y").reported.assumptions
    assert {"task": "classification"} in [each["otherwise"] for each in found]
