"""The format of the results JSON."""

import json
from importlib.resources import files
from typing import Any, Final

# Raise it only with a migration in review/stored.py and a fixture of the old version in the tests.
SCHEMA_VERSION: Final = 1
SCHEMA_FILE = "results.schema.json"


def schema() -> dict[str, Any]:
    return json.loads(files("regreport").joinpath(SCHEMA_FILE).read_text("utf-8"))
