import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from helpers import houses, model

from regreport import analyze

HOUSES = houses()


def columns_of(results):
    return {column["name"]: column for column in results["data"]["columns"]}


def test_columns_are_summarised_on_the_rows_used():
    frame = HOUSES.assign(area=HOUSES.area.mask(HOUSES.index < 10))
    columns, used = columns_of(analyze(frame, "price", models="ols").to_dict()), frame.dropna()

    summary = columns["price"]["summary"]
    assert [summary[key] for key in ("mean", "sd", "minimum", "median", "maximum")] == pytest.approx(
        list(used.price.agg(["mean", "std", "min", "median", "max"]))
    )
    assert summary["histogram"] == list(np.histogram(used.price, len(summary["histogram"]))[0])

    summary, shares = columns["zone"]["summary"], used.zone.value_counts(normalize=True)
    assert (summary["levels"], summary["commonest"]) == (len(shares), shares.idxmax())
    assert summary["commonest_share"] == pytest.approx(shares.max())


def test_standardised_coefficients_are_those_of_z_scores():
    numbers = HOUSES[["price", "area", "age"]]
    expected = smf.ols("price ~ area + age", (numbers - numbers.mean()) / numbers.std()).fit().params
    terms = analyze(numbers, "price", models="ols").to_dict()["inference"]["terms"]
    assert {term["term"]: term["standardised"] for term in terms[1:]} == pytest.approx(dict(expected[1:]))


def test_a_penalized_models_zeros_are_counted():
    lasso = model(analyze(HOUSES, "price", models="lasso", alpha=HOUSES.price.std() / 3), "lasso")
    slopes = list(lasso["coefficients"].values())[1:]
    assert 0 < slopes.count(0) < len(slopes)
    assert lasso["penalized"] == {"terms": len(slopes), "zeros": slopes.count(0)}


def test_the_confusion_matrix_has_a_row_for_each_actual_class():
    frame = HOUSES.assign(price=np.where(HOUSES.price.rank() + 40 * np.sin(HOUSES.index) > 85, "dear", "cheap"))
    results = analyze(frame, "price", models="logistic", test_size=0).to_dict()
    counts = frame.price.value_counts()[results["data"]["classes"]]
    assert [sum(row) for row in results["comparison"]["confusion"]] == list(counts)


def test_of_a_wide_table_only_the_strongest_features_are_summarised():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(60, 200))).add_prefix("x")
    frame["y"] = 3 * frame.x199 + random.normal(size=60)
    columns = columns_of(analyze(frame, "y", models="ridge").to_dict())
    summarised = {name for name, column in columns.items() if "summary" in column}
    assert summarised == {"y", *frame.drop(columns="y").corrwith(frame.y).abs().nlargest(79).index}


def test_no_value_of_an_identifier_is_stored():
    frame = HOUSES.assign(owner_id=[f"owner-{row // 3}" for row in HOUSES.index])
    for options in ({}, {"group": "owner_id"}):
        assert "owner-" not in json.dumps(analyze(frame, "price", models="ols", **options).to_dict())
