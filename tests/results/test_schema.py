import json
from pathlib import Path

import numpy as np
import pytest
from helpers import check, houses
from pydantic import TypeAdapter

from benchmarks import scenarios
from regreport import InputError, analyze, load_results
from regreport.checks import CHECKS
from regreport.prediction.checks import PREDICTION_CHECKS
from regreport.results.generate_schema import evidence_of, generated_schema
from regreport.results.records import Results
from regreport.results.schema import schema

VERSION_1 = Path(__file__).parents[1] / "review" / "fixtures" / "results-v1.json"
HOUSES = houses().rename(columns={"price": "y"})


def simulated(scenario, rows=150):
    return scenario(np.random.default_rng(0), rows)


ANALYSES = {
    **{fault: (simulated(scenario), {"models": "ols"}) for fault, (scenario, _, _) in scenarios.FAULTS.items()},
    "two classes": (simulated(scenarios.yes_or_no), {}),
    "three classes": (HOUSES.drop(columns="zone").assign(y=HOUSES.zone), {}),
    "separated": (HOUSES.assign(y=HOUSES.area > HOUSES.area.median()), {}),
    "codes": (simulated(scenarios.codes), {}),
    "random walks": (simulated(scenarios.random_walks), {}),
    "groups": (simulated(scenarios.clustered), {"group": "patient_id", "models": "ols"}),
    "exact": (HOUSES.assign(y=2 * HOUSES.area - HOUSES.age), {}),
    "aliased": (HOUSES.assign(twice=2 * HOUSES.age), {"models": "ols"}),
    "no folds": (HOUSES[["y", "area"]][:5], {}),
    "no fit": (simulated(scenarios.ten_features, 8), {}),
    "a scale": (HOUSES, {"target": None, "formula": "log(y) ~ area * zone"}),
    "other models": (simulated(scenarios.parabola, 60), {"models": "polynomial,bayesian,stepwise,tree,gd"}),
}


def opened(results, tmp_path):
    (tmp_path / "r.json").write_text(json.dumps(results, allow_nan=False))
    return load_results(tmp_path / "r.json")


def test_the_schema_file_is_that_of_the_records():
    assert schema() == generated_schema(), "run `make schema`"


@pytest.mark.parametrize("name", ANALYSES)
def test_results_follow_the_schema_and_have_just_the_keys_of_their_records(name, tmp_path):
    frame, options = ANALYSES[name]
    results = analyze(frame, **{"target": "y", **options}).to_dict()
    assert opened(results, tmp_path) == results
    TypeAdapter(Results).validate_python(results, extra="forbid")
    for each in results["checks"]:
        if each["evidence"]:
            TypeAdapter(evidence_of((CHECKS | PREDICTION_CHECKS)[each["id"]].run)).validate_python(
                each["evidence"], extra="forbid"
            )


def test_version_1_opens_with_keys_and_checks_that_this_release_does_not_know(tmp_path):
    results = json.loads(VERSION_1.read_text("utf-8"))
    for record in (results, results["data"], results["models"][0], results["checks"][0]["evidence"]):
        record["from_a_later_release"] = [1, {"a": None}]
    results["checks"].append({**results["checks"][0], "id": "a_later_check", "evidence": {"size": 2}})
    assert opened(results, tmp_path) == results


def test_a_value_of_the_wrong_type_is_refused_by_its_place(tmp_path):
    analysis = analyze(HOUSES, "y", models="ols")
    results = analysis.to_dict()
    results["inference"]["coefficients"][1]["estimate"] = "large"
    with pytest.raises(InputError, match=r"inference.coefficients\[1\].estimate, 'large' is not of type 'number'"):
        opened(results, tmp_path)

    results = analysis.to_dict()
    position = results["checks"].index(check(analysis, "sample_size"))
    results["checks"][position]["evidence"]["rows"] = "many"
    with pytest.raises(InputError, match=rf"checks\[{position}\].evidence.rows"):
        opened(results, tmp_path)
