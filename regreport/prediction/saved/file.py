"""The file of a saved model: its version, its checksum, and the errors for one that cannot be used."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

import regreport
from regreport.prediction.predict import PredictiveModel
from regreport.prediction.saved.codec import from_json, to_json
from regreport.runtime.errors import InputError, printable

FORMAT = "regreport model"
FORMAT_VERSION = 1
# Parts that are each well formed can raise these when they do not fit together.
_MISMATCH_ERRORS = (ValueError, LookupError, TypeError, ArithmeticError, AttributeError, AssertionError, RecursionError)


def model_bytes(model: PredictiveModel) -> bytes:
    stored = to_json(model, PredictiveModel)
    document = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "saved_by": regreport.__version__,
        "sha256": checksum(stored),
        "model": stored,
    }
    return json.dumps(document, separators=(",", ":"), allow_nan=False).encode() + b"\n"


def checksum(stored: Any) -> str:
    """Return a SHA-256 of the stored model that does not depend on indentation or on the order of keys."""
    return hashlib.sha256(json.dumps(stored, separators=(",", ":"), sort_keys=True).encode()).hexdigest()


def load_model(path: str | os.PathLike[str]) -> PredictiveModel:
    """Open a saved model.

    Args:
        path: A file from `--save-model` or `Analysis.save_model`.

    Returns:
        The model, whose `predict` works as an analysis' does.

    Raises:
        InputError: The file is no model, is damaged, or is of a newer format.

    Example:
        >>> analysis.save_model("model.json", model="ols")
        >>> len(regreport.load_model("model.json").predict("diabetes.csv"))
        442
    """
    document = _document(Path(path))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        is_results = isinstance(document, dict) and "schema_version" in document
        what = "holds a report's results, not a model" if is_results else "is not a saved model"
        raise InputError(f"{path} {what}. Save one with `regreport analyze --save-model FILE.json`.")
    version, release = document.get("format_version"), printable(str(document.get("saved_by")))[:20]
    if type(version) is int and version > FORMAT_VERSION:
        raise InputError(
            f"{path} was saved by regreport {release} in format {version}, which is newer than this release reads "
            f"({FORMAT_VERSION}). Upgrade regreport."
        )
    try:
        if version != FORMAT_VERSION:
            raise ValueError("it has no known format_version")
        if checksum(document.get("model")) != document.get("sha256"):
            raise ValueError("its contents do not match their checksum")
        return from_json(document["model"], PredictiveModel, "model")
    except _MISMATCH_ERRORS as error:
        other = "" if release == regreport.__version__ else f" If regreport {release} is newer than this one, upgrade."
        cause = printable(str(error)).partition("\n")[0][:200]
        raise InputError(f"{path} is damaged or was edited: {cause}. Save the model again.{other}") from error


def _document(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a saved model, or is damaged or cut short: it is not valid JSON.") from error
