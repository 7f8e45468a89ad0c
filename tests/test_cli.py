import errno
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from helpers import EXAMPLES, houses, needs_pango, run_program

from regreport import InputError, analyze, load_results
from regreport.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    houses().assign(one=1).to_csv("homes.csv", index=False)


def command(line):
    return main(line.split())


def files():
    return sorted(os.listdir())


@needs_pango
def test_the_main_job_writes_three_files_that_never_vary():
    done = run_program("analyze", EXAMPLES / "diabetes.csv", "--target", "progression")
    assert (done.returncode, done.stderr) == (0, "")
    assert all(words in done.stdout for words in ("is the typical miss", "elastic_net", "Wrote diabetes-report.pdf"))
    analyze(EXAMPLES / "diabetes.csv", "progression").save("again.html", "again.pdf", "again.json")
    for suffix in ("html", "pdf", "json"):
        with open(f"diabetes-report.{suffix}", "rb") as first, open(f"again.{suffix}", "rb") as second:
            assert first.read() == second.read(), suffix


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("nowhere.csv -t price", "nowhere.csv does not exist"),
        ("homes.csv -t pirce", 'Did you mean "price"?'),
        ("homes.csv -t one", '"one" is constant'),
        ("homes.csv", "--target"),
        ("homes.csv -t price --models lassso", 'Did you mean "lasso"?'),
        ("homes.csv -t price --models logistic", "not a regression model"),
        ("homes.csv -t price --folds 1", "--folds takes a whole number from 2"),
        ("homes.csv -t price --alpha nan", "--alpha takes a number"),
        ("homes.csv -t price --reference zone=west", "west"),
        ("homes.csv -t price --weights rate", "negative on line"),
        ("homes.csv -t price --time zone", "--time needs dates or numbers"),
        ("homes.csv -t price --encoding nonsense", "not a text encoding"),
        ("homes.csv -t price -o r.odt", "must end in .html"),
        ("homes.csv -t price --residuals homes.csv", "is an input"),
        ("homes.csv -t price --predict homes.csv", "go together"),
        ("homes.csv -t price --target area", "--target takes one value, but was given twice: price and area"),
        ("homes.csv -t price --seed 0 --seed 0", "given twice"),
        ("homes.csv -t price --residuals a.csv --residuals b.csv", "given twice"),
        ("homes.csv -t price --reference zone=east --reference zone=north", "given twice"),
        ("homes.csv -t price --reference zone=east --reference ZONE=north", "given twice"),
        ("homes.csv -t price --colour red", "Unrecognized arguments"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_writes_nothing(arguments, message, capsys):
    assert command(f"analyze {arguments}") == 2
    assert message in capsys.readouterr().err and files() == ["homes.csv"]


@pytest.mark.parametrize(
    "arguments", ["--help", "analyze --help", "analyze homes.csv -t y z", "analyze homes.csv -t y --folds x"]
)
def test_help_and_usage_errors_import_no_scientific_library(arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "regreport", *arguments.split()],
        capture_output=True,
        text=True,
        check=False,
    )
    assert "regreport.cli" in done.stderr
    assert not any(name in done.stderr for name in ("numpy", "pandas", "scipy", "matplotlib", "weasyprint"))


def test_an_unwritable_path_is_found_before_the_work(capsys):
    assert command("analyze homes.csv -t no_such_column -o missing/r.json") == 1
    assert "Cannot write missing/r.json" in capsys.readouterr().err


def test_an_input_is_never_overwritten_even_through_a_link():
    houses().to_json("homes.json", orient="records")
    os.link("homes.json", "other.json")
    with pytest.raises(InputError, match="is an input"):
        analyze("homes.json", "price", models="ols").save("other.json")


@pytest.mark.parametrize(
    ("failure", "status"), [(OSError(errno.ENOSPC, "No space left on device"), 1), (KeyboardInterrupt(), 130)]
)
def test_a_full_disk_or_ctrl_c_leaves_the_old_files(write, monkeypatch, failure, status):
    old, outcomes = write("old", "r.json"), iter([None, failure])

    def fsync(descriptor):
        if error := next(outcomes):
            raise error

    monkeypatch.setattr(os, "fsync", fsync)
    assert command("analyze homes.csv -t price --models ols -o r.json -o r.md") == status
    assert old.read_text() == "old" and files() == ["homes.csv", "r.json"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.slow
def test_a_terminal_shows_progress_and_ctrl_c_stops_the_run():
    houses(20_000).to_csv("homes.csv", index=False)
    screen, terminal = os.openpty()
    arguments = [sys.executable, "-m", "regreport", "analyze", "homes.csv", "-t", "price", "--models", "all"]
    with subprocess.Popen(arguments, stderr=terminal, env={**os.environ, "TERM": "xterm"}) as process:
        os.close(terminal)
        shown = b""
        while b"Fitting" not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    os.close(screen)
    assert files() == ["homes.csv"]


@pytest.mark.slow
def test_without_pango_the_other_files_are_still_written(tmp_path):
    (tmp_path / "stub").mkdir()
    (tmp_path / "stub" / "weasyprint.py").write_text("print('noise')\nraise OSError('cannot load library libpango')")
    done = run_program(
        "analyze",
        "homes.csv",
        "-t",
        "price",
        "--models",
        "ols",
        env={**os.environ, "PYTHONPATH": str(tmp_path / "stub")},
    )
    assert (
        done.returncode == 1
        and "Pango" in done.stderr
        and "Install it with" in done.stderr
        and "noise" not in done.stdout
    )
    assert files() == ["homes-report.html", "homes-report.json", "homes.csv", "stub"]


def test_a_config_file_is_overridden_by_the_command_line(write, capsys):
    write(
        'target = "price"\nexclude = ["rate"]\ntest-size = 0.3\nseed = 1\noutput = "r.json"\nreference.zone = "south"',
        "a.toml",
    )
    assert command("analyze homes.csv --config a.toml --seed 7") == 0
    settings = load_results("r.json")["settings"]
    assert [settings[key] for key in ("exclude", "test_size", "seed", "reference")] == [
        ["rate"],
        0.3,
        7,
        {"zone": "south"},
    ]
    write('target = "price"\nfold = 3', "a.toml")
    assert command("analyze homes.csv --config a.toml") == 2
    assert 'Unknown key "fold" in a.toml. Did you mean "folds"?' in capsys.readouterr().err


def test_a_config_files_templates_are_checked_before_the_analysis(tmp_path, write, capsys):
    (tmp_path / "mine").mkdir()
    write("<p>Our own method.</p>", "mine/method.html.j2")
    write('target = "no such column"\ntemplates = "mine"', "a.toml")
    assert command("analyze homes.csv --config a.toml -o r.html") == 2
    assert "method.html.j2 overrides nothing" in capsys.readouterr().err and files() == ["a.toml", "homes.csv", "mine"]


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("{{ lipsum.__globals__.os.mknod('made') }}", "unsafe"),
        ("{{ results.__class__.__subclasses__() }}", "unsafe"),
        ("{{ '{0.__class__.__init__.__globals__}'.format(results) }}", "unsafe"),
        ("{{ study.y.tofile('made') }}", "'study' is undefined"),
        ("{% include '.link' %}", "leaves the folder"),
        ("{% include '../homes.csv' %}", "homes.csv"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("\n{% if %}", "line 2"),
    ],
)
@pytest.mark.parametrize("name", ["page", "blocks"])
def test_a_config_files_templates_run_no_python(tmp_path, write, name, source, complaint, capsys):
    (tmp_path / "mine" / "layout").mkdir(parents=True)
    (tmp_path / "mine" / ".link").symlink_to(tmp_path / "homes.csv")
    write(source, f"mine/layout/{name}.html.j2")
    write('target = "price"\ntemplates = "mine"\nmodels = "ols"', "a.toml")
    assert command("analyze homes.csv --config a.toml -o r.html") == 2
    error = capsys.readouterr().err
    assert "--templates" in error and complaint in error and files() == ["a.toml", "homes.csv", "mine"]


def shell(line, **options):
    words = f"exec {sys.executable} -m regreport analyze homes.csv -t price --models ols {line}"
    return subprocess.run(["sh", "-c", words], capture_output=True, check=False, **options)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.slow
def test_a_terminal_that_takes_no_text_loses_no_report():
    full = shell("-o a.json >/dev/full")
    assert full.returncode == 1 and b"a.json" in full.stderr and b"nothing was written" not in full.stderr
    assert [shell(line).returncode for line in ("-o b.html 2>&-", "-o c.json >&-", "-t x 2>/dev/full")] == [0, 0, 2]
    assert files() == ["a.json", "b.html", "c.json", "homes.csv"]


def test_a_terminal_without_unicode_keeps_the_minus_sign():
    houses().assign(price=np.random.default_rng(0).random(120)).to_csv("homes.csv", index=False)
    shown = shell("-o r.json", env={**os.environ, "PYTHONIOENCODING": "cp1252"}).stdout.decode("cp1252")
    assert " -0.0" in shown and "?" not in shown


@pytest.mark.parametrize("option", ["-o loop.json", "-o loop.json/r.json", "--residuals loop.csv"])
def test_a_link_that_leads_to_itself_is_a_clear_error(option, capsys):
    for name in ("loop.json", "loop.csv"):
        os.symlink(name, name)
    assert command(f"analyze homes.csv -t price {option}") == 1
    assert "Cannot write loop" in capsys.readouterr().err


@needs_pango
@pytest.mark.parametrize("cores", [1, 2])
@pytest.mark.slow
def test_a_run_that_is_ended_during_layout_leaves_nothing(tmp_path, cores):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    start = f"import regreport.runtime.threads as t; t.WORKERS = {cores}; from regreport.cli import run; run()"
    arguments = [sys.executable, "-c", start, "analyze", "homes.csv", "-t", "price", "--models", "ols", "-o", "r.pdf"]
    with subprocess.Popen(arguments, env={**os.environ, "TMPDIR": str(scratch)}) as process:
        # Templates are compiled just before the layout, which then keeps fonts in a folder.
        while process.poll() is None and not all(any(scratch.glob(each)) for each in ("*/*.cache", "**/weasyprint*/*")):
            time.sleep(0.02)
        process.terminate()
        assert process.wait(30) == 130
    assert [path.name for path in scratch.iterdir() if "jinja" not in path.name] == []
    assert files() == ["homes.csv", "scratch"]
