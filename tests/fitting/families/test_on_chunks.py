"""Chunks, a table on disk and a local cluster give each family the results of one pass in memory."""

from functools import cache

import pytest
from helpers import assert_same_results
from simulated import counts

from regreport import analyze
from regreport.data import chunks, study
from regreport.reading import store
from regreport.reading.formats import text

FRAME = counts(900)
MODELS = {
    "a level of zeros": {"target": "none_in_c", "exposure": "span", "time": "shop"},
    "negbin": {"target": "bursts", "exposure": "span", "family": "negbin", "frequency": "w"},
    "failures": {"target": "passed", "failures": "failed", "group": "shop"},
    "absorbed": {"target": "amount", "absorb": "shop,tried", "weights": "w", "frequency": "copies"},
    "two classes": {"target": "answer", "frequency": "copies"},
    "three classes": {"target": "grade", "frequency": "w", "group": "shop"},
    "gamma": {"target": "span", "family": "gamma", "weights": "w"},
    "ordinal": {"target": "grade", "family": "ordinal", "order": {"grade": sorted({*FRAME.grade})}, "group": "shop"},
}


@pytest.fixture(scope="module")
def results_of(tmp_path_factory):
    path = tmp_path_factory.mktemp("chunks") / "data.csv"
    FRAME.assign(none_in_c=FRAME.events.mask(FRAME.kind == "c", 0)).to_csv(path, index=False)

    def run(name, **options):
        return analyze(path, features="kind,x", models="baseline", folds=3, **MODELS[name], **options).to_dict()

    return run


@pytest.fixture(scope="module")
def whole(results_of):
    return cache(results_of)


@pytest.mark.parametrize("name", MODELS)
def test_chunks_of_a_table_on_disk(name, results_of, whole, monkeypatch):
    expected = whole(name)
    monkeypatch.setattr(text, "BLOCK_CHARACTERS", 20_000)
    monkeypatch.setattr(store, "MEMORY_BUDGET_BYTES", 10_000)
    monkeypatch.setattr(chunks, "CHUNK_ROWS", 250)
    assert_same_results(results_of(name), expected, 1e-6)


@pytest.mark.parametrize("name", MODELS)
def test_inference_on_a_cluster_uses_all_rows_where_memory_holds_few(name, results_of, whole, scheduler, monkeypatch):
    expected = whole(name)["inference"]
    monkeypatch.setattr(chunks, "CHUNK_ROWS", 700)
    monkeypatch.setattr(study, "MEMORY_CELLS", 0)
    monkeypatch.setattr(study, "SUBSAMPLE_ROWS", 300)
    found = results_of(name, scheduler=scheduler, plain=True)
    assert found["samples"]["subsample_rows"] == 300
    assert_same_results(found["inference"], expected, 1e-6)
