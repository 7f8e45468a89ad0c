"""What leads page one, and how its title tells it."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from helpers import page_one
from tables import claim, quick, unmeasured


@pytest.fixture
def random():
    return np.random.default_rng(5)


def order(analysis):
    return [each["feature"] for each in analysis.results["claims"]]


def test_a_curve_that_goes_one_way_is_sized_from_end_to_end(random):
    x = random.uniform(0, 10, 2000)
    truth = lambda x: np.where(x < 4, 10 * x, 40 + 2 * (x - 4))  # noqa: E731
    analysis = quick(pd.DataFrame({"x": x, "y": truth(x) + random.normal(0, 2, 2000)}), "y")
    found = claim(analysis, "x")
    across = found["across"]
    assert len(found["comparisons"]) == 2
    assert across["low"] < truth(across["end"]) - truth(across["start"]) < across["high"]
    assert f"higher at {across['end']:g} than at {across['start']:g}" in page_one(analysis)


def test_a_short_rise_in_a_long_fall_is_no_peak(random):
    price = random.uniform(1, 5, 6000)
    sales = 100 - 15 * price + 24 * np.clip((price - 1.5) / 0.2, 0, 1) * np.clip((2.2 - price) / 0.5, 0, 1)
    page = page_one(quick(pd.DataFrame({"price": price, "sales": sales + random.normal(0, 3, 6000)}), "sales"))
    assert "Higher sales with lower price" in page


def test_the_title_names_the_level_that_stands_apart(random):
    day = np.tile(["mon", "tue", "wed", "thu", "sun"], 60)
    frame = pd.DataFrame({"day": day, "orders": 50 - 20 * (day == "sun") + random.normal(0, 3, 300)})
    assert "Lower orders where day is “sun”" in page_one(quick(frame, "orders"))


def test_the_title_names_the_marked_level_of_each_flag(random):
    closed, promo = random.integers(0, 2, (2, 300))
    frame = pd.DataFrame({"closed": closed, "promo": promo, "y": 9 * promo - 20 * closed + random.normal(0, 3, 300)})
    assert "Lower y where closed is 1, but higher where promo is 1" in page_one(quick(frame, "y"))


def test_the_title_names_no_winner_among_many_levels(random):
    area, size = random.integers(0, 30, 1500), random.normal(size=1500)
    frame = pd.DataFrame({"area": [f"a{each}x" for each in area], "size": size})
    frame["price"] = 3 * random.normal(size=30)[area] + size + random.normal(size=1500)
    assert "Higher price with higher size; large differences by area" in page_one(quick(frame, "price"))


def test_a_treatment_given_to_the_worst_cases_keeps_its_own_direction(random):
    severity = random.uniform(0, 1, 3000)
    treated = 1 * (severity + random.normal(0, 0.08, 3000) > 0.5)
    frame = pd.DataFrame({"severity": severity, "treated": treated})
    frame["days"] = 20 + 40 * severity - 10 * treated + random.normal(0, 2, 3000)
    assert frame.corr().iloc[0, 1] > 0.8 and frame.corr().iloc[1, 2] > 0
    analysis = quick(frame, "days")
    (found,) = claim(analysis, "treated")["comparisons"]
    assert found["end_mean"] - found["start_mean"] == pytest.approx(-10, abs=0.6)
    assert "treated: days is" in page_one(analysis)


def test_a_strong_feature_that_a_category_accounts_for_is_on_page_one(random):
    grade = random.integers(0, 5, 400)
    frame = pd.DataFrame({"segment": np.array(list("vwxyz"))[grade], "speed": grade + random.normal(0, 1.1, 400)})
    # Each row comes with the noise both ways, so that speed adds nothing even by chance.
    frame, noise = frame.assign(doors=random.normal(size=400), price=10 * grade), random.normal(0, 3, 400)
    frame = pd.concat([frame.assign(price=frame.price + sign * noise) for sign in (1, -1)], ignore_index=True)
    analysis = quick(frame, "price")
    assert order(analysis) == ["segment"]
    assert analysis.results["verdict"]["runners_up"] == ["segment", "speed"]
    assert page_one(analysis).index("speed: ") < page_one(analysis).index("need not be causes")


def test_levels_are_not_said_to_rise_or_fall(random):
    score = random.normal(size=400)
    frame = pd.DataFrame({"score": score, "band": np.where(score + random.normal(0, 0.1, 400) > 0, "high", "usual")})
    page = page_one(quick(frame.assign(y=score + random.normal(size=400)), "y", plain=True))
    assert "closely tied to it" in page and "as it rises" not in page


def test_subgroups_that_behave_alike_are_both_named(random):
    plan, income = random.choice(["basic", "plus", "gold"], 900), random.uniform(0, 10, 900)
    frame = pd.DataFrame(
        {"plan": plan, "income": income, "y": 5 * income * (plan != "basic") + random.normal(0, 3, 900)}
    )
    found = claim(quick(frame, "y"), "income")["comparisons"][0]
    assert {found["given"], *found["alike"]} == {"plus", "gold"}


def test_every_level_gets_a_mean_on_the_same_basis(random):
    frame, effects = (
        pd.DataFrame({"kind": np.tile(list("pqrst"), 60)}),
        dict(zip("pqrst", [0, 3, 5, 7, 10], strict=True)),
    )
    frame["x"] = random.normal(size=300) + (frame.kind == "r")
    frame["y"] = frame.kind.map(effects) + 2 * frame.x + random.normal(size=300)
    found, fit = claim(quick(frame, "y"), "kind"), smf.ols("y ~ kind + x", frame).fit()
    means = {each[end]: each[f"{end}_mean"] for each in found["comparisons"] for end in ("start", "end")}
    means |= {each["level"]: each["mean"] for each in found["other_levels"]}
    assert means == pytest.approx({level: fit.predict(frame.assign(kind=level)).mean() for level in effects})
    seen = {each["level"]: each["observed"] for each in found["other_levels"]}
    assert seen == pytest.approx(frame.groupby("kind").y.mean()[list(seen)].to_dict())


def test_the_title_names_a_rare_level_that_goes_further(random):
    kind = np.repeat(["basic", "plus", "rare"], [150, 150, 4])
    frame = pd.DataFrame({"kind": kind, "y": 5 * (kind == "plus") + 9 * (kind == "rare") + random.normal(size=304)})
    assert "Higher y where kind is “rare” or “plus”" in page_one(quick(frame, "y"))


def test_districts_are_not_ranked_with_their_coordinates_held_fixed(random):
    place = random.uniform(0, 12, 3000)
    frame = pd.DataFrame(
        {"district": [f"d{each:.0f}x" for each in place // 1], "east": place + random.normal(0, 1, 3000)}
    )
    frame["y"] = 3 * frame.east - place // 1 + random.normal(size=3000)
    for each in claim(quick(frame, "y", plain=True), "district")["comparisons"]:
        assert each["end_mean"] == pytest.approx(frame.y[frame.district == each["end"]].mean())


def test_the_findings_after_the_third_get_their_sizes_on_page_one(random):
    frame = pd.DataFrame(random.integers(0, 2, (600, 5)), columns=list("abcde"))
    frame["y"] = 50 + frame @ [20, 16, 12, 9, -6] + random.normal(0, 0.5, 600)
    page = page_one(quick(frame, "y"))
    sizes = {name: float(end) - float(start) for name, start, end in re.findall(r"- (.): (\S+) at 0, (\S+) at 1", page)}
    assert sizes == pytest.approx({"d": 9, "e": -6}, abs=1)


def test_zeros_far_below_a_measurement_do_not_flatten_its_slope(random):
    analysis = quick(unmeasured(random, 600), "y")
    (found,) = claim(analysis, "reading")["comparisons"]
    assert found["start"] > 150 and found["low"] < 0.1 * (found["end"] - found["start"]) < found["high"]
    assert "--skip piles" in page_one(analysis)


def test_zeros_that_alone_differ_are_no_slope(random):
    reading = random.normal(200, 20, 600).round() * (random.random(600) > 0.2)
    frame = pd.DataFrame({"reading": reading, "y": 5 * (reading > 0) + random.normal(size=600)})
    assert "Higher y where reading is not 0" in page_one(quick(frame, "y"))


def test_a_trend_that_only_the_zeros_make_is_withheld(random):
    absences, ability = random.poisson(5, 600) + 1.0, random.normal(size=600)
    frame = pd.DataFrame({"absences": absences, "ability": ability})
    frame["mark"] = (14 + 2 * ability - 0.2 * absences + random.normal(size=600)).round()
    frame.loc[:69, ["absences", "mark"]] = 0
    analysis = quick(frame, "mark", plain=True)
    assert analysis.coefficients.set_index("term").loc["absences", "ci_low"] > 0
    assert order(analysis) == ["ability"]
    assert {"feature": "absences", "reason": "pile"} in analysis.results["withheld"]


@pytest.mark.parametrize(("name", "is_claimed"), [("treatment", True), ("shelf", False)])
def test_a_trials_treatment_needs_no_correction_for_its_covariates(random, name, is_claimed):
    X, noise = random.normal(size=(50, 8)), random.normal(size=50)
    # Both arms get the same rows, so that the difference is exactly the one that is added.
    frame = pd.DataFrame(np.vstack([X, X]), columns=list("abcdefgh")).assign(**{name: np.repeat(["u", "v"], 50)})
    frame["y"] = 3 * frame.a + np.tile(noise, 2) + np.repeat([0, 0.45], 50)
    analysis = quick(frame, "y", plain=True)
    assert 0.01 < analysis.coefficients.set_index("term").loc[f"{name}[v]", "p_value"] < 0.04
    assert (name in order(analysis)) == is_claimed


def test_a_season_that_a_feature_absorbs_is_still_told(random):
    day = pd.date_range("2020-01-01", periods=1100)
    warmth = -10 * np.cos(2 * np.pi * day.day_of_year / 365) + random.normal(0, 2, 1100)
    frame = pd.DataFrame({"day": day, "warmth": warmth, "y": 50 + 2 * warmth + random.normal(0, 3, 1100)})
    found = claim(quick(frame, "y"), "day")
    by_month = frame.groupby(frame.day.dt.month).y.mean()
    assert (found["calendar"], found["basis"]) == ("month", "alone")
    assert found["extremes"] == pytest.approx([by_month.min(), by_month.max()], abs=0.5)


def test_a_season_that_only_a_feature_has_is_not_the_targets(random):
    day, level = pd.date_range("2020-01-01", periods=1100), random.normal(0, 10, 1100)
    budget = level + 6 * np.cos(2 * np.pi * day.day_of_year / 365)
    frame = pd.DataFrame({"day": day, "budget": budget, "y": 50 + level + random.normal(0, 2, 1100)})
    assert order(quick(frame, "y")) == ["budget"]


def test_what_can_follow_only_from_a_treatment_is_not_held_fixed_against_it(random):
    sent, is_keen = random.integers(0, 2, 4000), random.random(4000) < 0.6
    frame = pd.DataFrame({"sent": sent, "opened": sent * is_keen})
    frame["spent"] = 50 + 20 * is_keen + 15 * frame.opened + random.normal(0, 5, 4000)
    (found,) = claim(quick(frame, "spent"), "sent")["comparisons"]
    expected = frame.groupby("sent").spent.mean().diff().iloc[1]
    assert found["end_mean"] - found["start_mean"] == pytest.approx(expected, rel=0.05)


def test_levels_that_tie_share_the_title(random):
    day = np.tile(["mon", "tue", "wed", "thu", "fri", "sat", "sun"], 60)
    frame = pd.DataFrame({"day": day, "y": 50 + 20 * np.isin(day, ["sat", "sun"]) + random.normal(0, 2, 420)})
    title = page_one(quick(frame, "y")).split("The findings")[0]
    assert "“sat”" in title and "“sun”" in title


@pytest.mark.parametrize("shock", [0, 3])
def test_ranges_are_doubted_where_all_units_share_each_periods_shock(random, shock):
    week, shop = (each.ravel() for each in np.meshgrid(np.arange(60), np.arange(30)))
    frame = pd.DataFrame(
        {"shop": [f"s{each}" for each in shop], "date": pd.Timestamp("2020-01-06") + pd.to_timedelta(7 * week, "D")}
    )
    frame["warmth"] = random.normal(size=60)[week]
    frame["y"] = (
        5 * frame.warmth + random.normal(0, 4, 30)[shop] + random.normal(0, shock, 60)[week] + random.normal(size=1800)
    )
    assert ("the sizes for warmth are less certain" in page_one(quick(frame, "y"))) == bool(shock)


def test_a_number_is_not_held_fixed_across_its_own_bands(random):
    period = random.integers(0, 3, 600)
    frame = pd.DataFrame({"season": np.array(["early", "middle", "late"])[period], "x": random.normal(size=600)})
    frame["day"] = 40 * period + random.uniform(0, 25, 600)
    frame["y"] = np.array([0, 9, 9])[period] - 0.1 * frame.day + random.normal(0, 0.5, 600)
    by_season = frame.groupby("season").y.mean()
    for found in claim(quick(frame, "y", plain=True), "season")["comparisons"]:
        expected = by_season[found["end"]] - by_season[found["start"]]
        assert found["end_mean"] - found["start_mean"] == pytest.approx(expected, abs=0.2)


def test_a_treatment_that_shows_nothing_is_named_all_the_same(random):
    x, noise = random.normal(size=(2, 40))
    frame = pd.DataFrame({"x": np.tile(x, 2), "treatment": np.repeat(["u", "v"], 40), "y": np.tile(2 * x + noise, 2)})
    assert "No clear difference by treatment." in page_one(quick(frame, "y"))


def test_a_code_for_never_is_no_amount(random):
    days = np.where(random.random(900) < 0.8, 999, random.integers(0, 20, 900))
    frame = pd.DataFrame({"days": days, "y": 5 * (days < 999) - 0.1 * days * (days < 999) + random.normal(size=900)})
    assert "Higher y where days is not 999" in page_one(quick(frame, "y"))


def test_bands_of_a_number_are_no_finding_beside_it(random):
    frame = pd.DataFrame({"income": random.uniform(0, 100, 300)})
    frame["level"] = pd.cut(frame.income, [-1, 20, 50, 80, 101], labels=list("pqrs")).astype(str)
    analysis = quick(frame.assign(y=frame.income + random.normal(0, 9, 300)), "y")
    assert order(analysis) == ["income"] and analysis.reported.settings["exclude"] == ["level"]


def test_a_follower_that_matters_by_itself_gets_its_adjusted_size(random):
    year = random.normal(size=600)
    frame = pd.DataFrame({"year": year, "miles": -year + random.normal(0, 0.65, 600)})
    frame["y"] = 6 * year - 2 * frame.miles + random.normal(size=600)
    found = claim(quick(frame, "y"), "year")["held_apart"]["miles"]
    slope = (found["end_mean"] - found["start_mean"]) / (found["end"] - found["start"])
    assert slope == pytest.approx(smf.ols("y ~ year + miles", frame).fit().params["miles"])


def test_a_middle_third_that_behaves_like_the_lowest_is_named(random):
    frame = pd.DataFrame(random.uniform(0, 9, (1500, 2)), columns=["age", "pay"])
    frame["y"] = 1 * ((frame.age + random.normal(0, 0.3, 1500) > 6.2) | (frame.pay + random.normal(0, 0.3, 1500) > 6.5))
    assert "in its lowest two thirds" in page_one(quick(frame, "y"))


def test_a_small_study_names_the_factor_that_made_no_difference(random):
    frame = pd.DataFrame({"dose": np.tile([1.0, 2, 3, 4], 20), "brand": np.repeat(["p", "q"], 40)})
    frame["y"] = frame.dose + np.tile(random.normal(size=40), 2)
    assert "No clear difference by brand" in page_one(quick(frame, "y"))
