"""The process that draws: safe to start from anywhere, and gone when its caller is."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from regreport import OutputError
from regreport.runtime.worker import Worker

START = "import os, sys; from regreport.runtime.worker import Worker; worker = Worker(int)\n"


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=60, **options)


def test_a_script_without_a_main_guard_runs_once_also_from_stdin(tmp_path):
    script = START + "print(worker.call(os.getpid) != os.getpid()); worker.close()"
    (tmp_path / "script.py").write_text(script)
    for done in (python("script.py", cwd=tmp_path), python("-", input=script, cwd=tmp_path)):
        assert (done.stdout, done.stderr) == ("True\n", "")


def test_nothing_is_imported_from_the_working_folder(tmp_path):
    for name in ("loky", "pickle", "signal", "colorsys"):
        (tmp_path / f"{name}.py").write_text("open('imported', 'w')")
    # As in a notebook, the folder is on the caller's path.
    script = "import regreport.runtime.worker, sys; sys.path.insert(0, '')\n" + START
    script += "worker.call(exec, 'import colorsys'); worker.close(); print('PYTHONSAFEPATH' in os.environ)"
    done = python("-P", "-c", script, cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("False\n", "")
    assert not (tmp_path / "imported").exists()


def test_a_caller_needs_no_standard_streams(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    worker = Worker(int)
    assert worker.call(abs, -2) == 2
    worker.close()


@pytest.mark.parametrize(
    ("ending", "cause"),
    [("os._exit(3)", r"EXIT\(3\).*no fonts$"), ("os.abort()", r"SIGABRT.*no fonts.*Aborted.*<string>")],
)
def test_a_worker_that_dies_is_reported_with_its_cause(ending, cause, capfd):
    worker = Worker(int)
    with pytest.raises(OutputError, match=f"(?s)stopped unexpectedly with {cause}"):
        worker.call(exec, f"import os; os.write(2, b'no fonts\\n'); {ending}")
    worker.close()
    assert capfd.readouterr() == ("", "")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("ending", ["ctrl-c", "kill"])
def test_nothing_outlives_the_caller(tmp_path, ending):
    script = START + (
        "import time\n"
        "try: worker.call(int); print(flush=True); worker.call(time.sleep, 60)\n"
        "except KeyboardInterrupt: worker.close(); os._exit(130)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", script], env=environment, start_new_session=True, **pipes) as caller:
        caller.stdout.readline()
        children = psutil.Process(caller.pid).children()
        assert children and os.listdir(tmp_path)
        if ending == "kill":
            caller.kill()
        else:
            os.killpg(caller.pid, signal.SIGINT)
        complaints = caller.communicate(timeout=30)[1]
    _, alive = psutil.wait_procs(children, timeout=2)
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in alive)
    assert os.listdir(tmp_path) == []
    assert complaints == b""
