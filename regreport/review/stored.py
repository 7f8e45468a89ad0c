"""Opens the results that a report carries. A report is somebody else's file, so nothing in it is trusted."""

import io
import json
import logging
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from regreport.report.documents import RESULTS_OPENING
from regreport.report.writers.pdf import ATTACHMENT
from regreport.results.records import Results
from regreport.results.schema import SCHEMA_VERSION, schema
from regreport.review.word_parts import UnreadableError, carried_results
from regreport.runtime.errors import InputError, printable

MAX_REPORT_BYTES = 50 * 2**20
MAX_PAGES = 300


@dataclass(frozen=True, eq=False)
class StoredReport:
    name: str
    # The suffix is ".pdf", ".html", ".docx" or ".json", according to the file's content.
    suffix: str
    content: bytes
    results: Results


def load_results(path: str | os.PathLike[str]) -> Results:
    """Read the results that a report carries.

    Args:
        path: A PDF, HTML, Word or JSON report.

    Returns:
        The results JSON, as `Analysis.to_dict` gave it.

    Example:
        >>> analysis.save("report.json")
        >>> regreport.load_results("report.json")["data"]["target"]
        'progression'
    """
    return open_report(Path(path)).results


def open_report(path: Path) -> StoredReport:
    name = printable(path.name)
    try:
        if not path.is_file():
            raise InputError(f"{path} is not a file." if path.exists() else f"{path} does not exist.")
        if path.stat().st_size > MAX_REPORT_BYTES:
            raise InputError(f"{name} is over {MAX_REPORT_BYTES // 2**20} MiB, which no report is.")
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error

    foreign = f"{name} is not a PDF, HTML, Word or JSON report from regreport"
    if content.startswith(b"%PDF"):
        suffix, carried = ".pdf", _attachment(content, foreign)
    elif content.startswith(b"PK"):
        suffix, carried = ".docx", _custom_part(content, foreign)
    elif RESULTS_OPENING.encode() in content:
        suffix, carried = ".html", content.rpartition(RESULTS_OPENING.encode())[2].partition(b"</script>")[0]
    else:
        suffix, carried = ".json", content
    try:
        results = json.loads(carried, parse_float=_finite, parse_constant=_finite, parse_int=_bounded)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{foreign}: it carries no results.") from error
    _check(results, name, foreign)
    return StoredReport(name, suffix, content, results)


def _finite(text: str) -> float:
    if not abs(value := float(text)) < float("inf"):
        raise ValueError("not strict JSON")
    return value


def _bounded(text: str) -> float:
    return int(text) if len(text) < 19 else _finite(text)


def open_pdf(content: bytes) -> Any:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    return PdfReader(io.BytesIO(content))


def _attachment(content: bytes, foreign: str) -> bytes:
    try:
        reader = open_pdf(content)
        ours = [each for each in reader.attachment_list if ATTACHMENT in (each.name, each.alternative_name)]
        found = [each.content for each in ours[:1]]
        is_oversized = len(reader.pages) > MAX_PAGES or sum(map(len, found)) > MAX_REPORT_BYTES
    # A damaged PDF can fail anywhere in the parser, with any error.
    except Exception as error:
        raise InputError(f"{foreign}: the PDF is damaged, locked or oversized.") from error
    if is_oversized or not found:
        raise InputError(f"{foreign}: {'it is oversized' if found else 'it has no results attached'}.")
    return found[0]


def _custom_part(content: bytes, foreign: str) -> bytes:
    try:
        return carried_results(content).encode()
    except UnreadableError as error:
        raise InputError(f"{foreign}: {error}.") from error


def _check(results: Any, name: str, foreign: str) -> None:
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    version = results.get("schema_version") if isinstance(results, dict) else None
    if type(version) is not int:
        raise InputError(f"{foreign}: it carries no results.")
    if version > SCHEMA_VERSION:
        raise InputError(f"{name} has format version {version}, from a later regreport. Upgrade to open it.")
    if first := next(Draft202012Validator(schema()).iter_errors(results), None):
        # Within a record that may be null, this finds the key at fault.
        error = best_match([first])
        raise InputError(f"{foreign}: at {error.json_path[:80]}, {error.message[-160:]}.")
