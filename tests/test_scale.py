"""Chunks, a table kept on disk, and a real local cluster all give the results of one pass in memory."""

import os
import pickle
import re
import signal
import socket
import subprocess
import sys
import weakref

import numpy as np
import pytest
from helpers import assert_same_results, houses, needs_pango, report_of, report_text, run_program

from benchmarks import scenarios
from regreport import InputError, analyze
from regreport.data import chunks, dask_runner, study
from regreport.fitting.comparisons.screen import Correlations
from regreport.reading import parts, store
from regreport.reading.formats import text
from regreport.runtime import local_cluster

pytestmark = pytest.mark.slow


@pytest.fixture
def data(tmp_path):
    random = np.random.default_rng(0)
    frame = scenarios.FAULTS["A curve"][0](random, 6000).assign(
        shop=random.integers(50, size=6000), w=random.uniform(1, 2, 6000)
    )
    frame.loc[5990:, "kind"], frame.loc[::17, "b"] = "late", np.nan
    frame.to_csv(tmp_path / "data.csv", index=False)
    return tmp_path / "data.csv"


@pytest.mark.parametrize("options", [{}, {"group": "shop", "weights": "w"}, {"time": "shop"}, {"degree": 5}])
def test_streaming_equals_one_chunk(data, monkeypatch, options):
    whole = analyze(data, "y", **options).to_dict()
    monkeypatch.setattr(text, "BLOCK_CHARACTERS", 40_000)
    monkeypatch.setattr(store, "MEMORY_BUDGET_BYTES", 50_000)
    monkeypatch.setattr(chunks, "CHUNK_ROWS", 700)
    assert_same_results(analyze(data, "y", **options).to_dict(), whole, 1e-8)


def test_what_uses_a_sample_says_so_and_the_page_does_not_grow():
    small, large = (
        analyze(scenarios.sound(np.random.default_rng(0), rows), "y") for rows in (5000, 10 * study.SUBSAMPLE_ROWS)
    )
    assert len(report_of(large).page) < 1.2 * len(report_of(small).page)
    assert all(words in report_text(large) for words in ("Tuned on a seeded sample", "Points are a seeded sample"))


def test_a_cluster_gives_the_same_results_also_when_a_worker_is_killed(data, monkeypatch, capsys):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(chunks, "CHUNK_ROWS", 2000)
    monkeypatch.setattr(parts, "LEAST_MEAN_BYTES", 0)
    alone, run = analyze(data, "y", group="shop").to_dict(), dask_runner.Cluster.run

    def run_and_kill(self, function, all_chunks):
        running = run(self, function, all_chunks)
        if "_residuals" in repr(function) and not workers.crashes():
            # The one that has a feature, which must then be read again.
            home = all_chunks.study.features["b"].column.values.home
            victim = processes[client.run(os.getpid, workers=[home])[home]]
            victim.send_signal(signal.SIGABRT)
            victim.wait()
        return running

    monkeypatch.setattr(dask_runner.Cluster, "run", run_and_kill)
    monkeypatch.setattr(local_cluster, "WORKERS", 2)
    with local_cluster.local_cluster() as workers, distributed.Client(workers.address) as client:
        client.wait_for_workers(2, timeout=60)
        processes = {process.pid: process for process in workers.logs}
        assert_same_results(analyze(data, "y", group="shop", scheduler=workers.address).to_dict(), alone, 1e-8)
        assert sorted(process.poll() is None for process in workers.logs) == [False, True]
    assert re.search(r"(?s)other workers finished.*stopped on signal 6.*Fatal Python error", capsys.readouterr().err)


def test_workers_that_cannot_start_say_why(data, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(local_cluster, "_WORKER", [sys.executable, "-c", "import no_such_library"])
    with pytest.raises(InputError, match=r"(?s)No worker is left.*with status 1.*No module named 'no_such_library'"):
        analyze(data, "y", scheduler="local")


@needs_pango
def test_a_script_without_a_main_guard_runs_once(data, tmp_path):
    pytest.importorskip("distributed")
    call = f"regreport.analyze({str(data)!r}, 'y', models='ols', scheduler='local').save('r.pdf')"
    script = f"import regreport\nprint('ran')\n{call}"
    (tmp_path / "script.py").write_text(script)
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("ran\n", "") and (tmp_path / "r.pdf").read_bytes().startswith(b"%PDF")


def test_an_unreachable_scheduler_is_a_clear_error(data, tmp_path):
    pytest.importorskip("distributed")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        done = run_program(
            "analyze", data, "-t", "y", "--scheduler", f"tcp://127.0.0.1:{closed.getsockname()[1]}", cwd=tmp_path
        )
    assert done.returncode == 2 and done.stderr.startswith("regreport: No Dask scheduler answers")


def test_a_table_past_the_budget_leaves_none_of_its_pieces_in_memory():
    held, first = store.Store(room=1000), np.arange(100.0)
    alive, pieces = weakref.ref(first), [held.put(first)]
    del first
    assert alive() is not None
    pieces.append(held.put(np.arange(100.0, 200.0)))
    assert alive() is None
    assert store.Stored(pieces, [100, 100]).take(np.array([3, 99, 100, 150])).tolist() == [3, 99, 100, 150]


def test_the_screen_of_a_wide_table_stores_no_more_than_its_columns():
    X = np.random.default_rng(0).normal(size=(20, 3000))
    X -= X.mean(0)
    correlations = Correlations(X / np.linalg.norm(X, axis=0))
    assert correlations([3, 7], [-1, 5]) == pytest.approx(np.corrcoef(X[:, [3, 7, -1, 5]].T)[:2, 2:])
    assert len(pickle.dumps(correlations)) < 2 * X.nbytes


@pytest.mark.parametrize(
    ("module", "options"), [("structures.mixed", {"random": "zone"}), ("survival.fit", {"event": "sold"})]
)
def test_a_model_that_holds_its_design_whole_refuses_a_larger_one(monkeypatch, module, options):
    # There are 120 rows, and an intercept and two slopes.
    frame, limit = houses().assign(sold=np.arange(120) % 2), f"regreport.fitting.{module}._MOST_CELLS"
    asked = {"features": ["area", "age"], "plain": True, "purpose": "explain", **options}
    monkeypatch.setattr(limit, 360)
    analyze(frame, "price", **asked)
    monkeypatch.setattr(limit, 359)
    with pytest.raises(InputError, match="up to 359 rows times terms"):
        analyze(frame, "price", **asked)
