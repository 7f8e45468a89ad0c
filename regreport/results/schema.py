"""The format of the results JSON."""

import json
from importlib.resources import files
from typing import Any

# Raise it only with a migration in review/stored.py and a fixture of the old version in the tests.
SCHEMA_VERSION = 1

Results = dict[str, Any]


def schema() -> dict[str, Any]:
    return json.loads(files("regreport").joinpath("results.schema.json").read_text("utf-8"))
