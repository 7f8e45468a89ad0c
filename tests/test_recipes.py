"""The recipes in docs/development.md, applied to a copy of the product and tried there."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from helpers import ROOT

pytestmark = pytest.mark.slow

TRIALS = ROOT / "tests/recipe_trials.py"


def apply(diff, root):
    for pattern, hunk in re.findall(r"^\+\+\+ (\S+)\n((?:(?!\+\+\+ ).*\n)*)", diff, re.M):
        lines = hunk.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        for path in sorted(root.glob(pattern)) or [root / pattern]:
            text = path.read_text("utf-8") if path.exists() else ""
            assert not old or text.count(old) == 1, f"{pattern} does not hold this once: {old}"
            path.write_text(text.replace(old, new) if old else text + new, "utf-8")


def run(command, root):
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(root), str(ROOT / "tests")])}
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_every_recipe_works(tmp_path):
    for folder in ("regreport", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "regreport_templates").symlink_to("templates")
    manual = (ROOT / "docs/development.md").read_text("utf-8").partition("## Adding things")[2]
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", manual, re.M | re.S):
        if kind == "diff":
            apply(block, tmp_path)
        else:
            run(["sh", "-ec", block], tmp_path)
    run([sys.executable, "-m", "regreport.results.generate_schema"], tmp_path)

    shutil.copy(TRIALS, tmp_path)
    printed = run([sys.executable, "-m", "pytest", "-v", TRIALS.name], tmp_path)
    recipes = {title.lower().replace(" ", "_") for title in re.findall(r"^### (.+)", manual, re.M)}
    assert set(re.findall(r"::test_(\w+) PASSED", printed)) == recipes
