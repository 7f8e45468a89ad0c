"""Reruns the analysis that a report records, and compares the numbers and the pages."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import TemplateError

from regreport.errors import InputError
from regreport.models import check_installed
from regreport.pipeline import Outcome, reproducible, run
from regreport.reading.formats import files_of, sha256_of
from regreport.reading.read import Source
from regreport.report.pdf import PangoMissingError
from regreport.report.plain import to_text
from regreport.report.report import Report
from regreport.report.studio import Studio
from regreport.report.templating import render
from regreport.results import results_of
from regreport.review.numbers import Mismatch, mismatches
from regreport.review.pages import PageDifferences, compare_pages
from regreport.review.stored import StoredReport, open_report
from regreport.schema import Results
from regreport.settings import OPTIONS, Settings

_OF_THE_FILE = ("sheet", "encoding", "decimal", "date_order")
_DRAWN_BY = {".html": ("matplotlib",), ".pdf": ("matplotlib", "weasyprint")}


@dataclass(frozen=True, kw_only=True)
class Verification:
    report: str
    # same_file, same_table, different, or unusable (with `error`)
    data: str
    stated: Results = field(repr=False)
    found: Results | None = field(default=None, repr=False)
    error: str | None = None
    numbers: list[Mismatch] = field(default_factory=list)
    pages: PageDifferences | None = None
    # Why `pages` is None: json, data, templates, versions or pango.
    pages_skipped: str | None = None
    # By library: the report's version and this machine's.
    other_versions: dict[str, tuple[str | None, str]] = field(default_factory=dict)

    @property
    def reproduces(self) -> bool:
        edited = self.pages is not None and bool(self.pages.text or self.pages.drawing)
        return self.data in ("same_file", "same_table") and not self.numbers and not edited

    def __bool__(self) -> bool:
        return self.reproduces

    def __str__(self) -> str:
        return to_text(render("verification.html.j2", {"v": self})).rstrip()


def verify(report: str | os.PathLike[str], data: Source, studio: Studio | None = None) -> Verification:
    """Whether a PDF, HTML or JSON report comes from this data. A foreign report raises `InputError`."""
    stored = open_report(Path(report))
    stated = stored.results
    for name in stated["settings"]:
        if name not in OPTIONS or not OPTIONS[name].recorded:
            raise InputError(
                f'{stored.name} records a setting, "{name[:40]}", that no report of this version can have.'
            )
    settings = Settings.of(stated["settings"])
    check_installed([model["name"] for model in stated["models"] if model["train"]])
    is_same_file = not isinstance(data, pd.DataFrame) and _sha256(Path(data)) == stated["data"]["sha256"]
    try:
        outcome = _rerun(data, settings, stated, is_same_file)
    except InputError as error:
        if is_same_file:
            raise
        return Verification(report=stored.name, data="unusable", stated=stated, error=str(error), pages_skipped="data")
    with reproducible():
        found = results_of(outcome)

    is_same_table = found["data"]["table_sha256"] == stated["data"]["table_sha256"]
    versions = {name: (stated["versions"].get(name), own) for name, own in found["versions"].items()}
    verification = Verification(
        report=stored.name,
        data="same_file" if is_same_file else "same_table" if is_same_table else "different",
        stated=stated,
        found=found,
        other_versions={name: pair for name, pair in versions.items() if pair[0] != pair[1]},
    )
    expected = _with_provenance(found, stated, is_same_file)
    verification = replace(verification, numbers=mismatches(stated, expected))
    if verification.data == "different":
        return replace(verification, pages_skipped="data")
    return _with_pages(verification, stored, Report(outcome, expected, studio))


def _sha256(path: Path) -> str:
    try:
        return sha256_of(files_of(path))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def _rerun(data: Source, settings: Settings, stated: Results, is_same_file: bool) -> Outcome:
    lacking = {model["name"] for model in stated["models"] if model["unavailable"] == "not_installed"} & {"xgboost"}
    # Options that settled how one file is spelled may not suit another.
    plain = replace(settings, **dict.fromkeys(_OF_THE_FILE))  # type: ignore[arg-type]
    if not is_same_file and plain != settings:
        with suppress(InputError):
            return run(data, plain, lacking)
    return run(data, settings, lacking)


def _with_provenance(found: Results, stated: Results, is_same_file: bool) -> Results:
    """The fresh results, with what only the author's machine or file could know taken from the report."""
    data: dict[str, Any] = {**found["data"], "file": stated["data"]["file"], "sha256": stated["data"]["sha256"]}
    if not is_same_file:
        spelled = {column["name"]: column for column in stated["data"]["columns"]}
        order = {name: position for position, name in enumerate(spelled)}
        columns = sorted(data["columns"], key=lambda column: order.get(column["name"], len(order)))
        data["columns"] = [{**c, **{key: spelled.get(c["name"], c)[key] for key in ("unit", "label")}} for c in columns]
        data["notes"] = stated["data"]["notes"]
        data["places"] = {row: stated["data"]["places"].get(row, place) for row, place in data["places"].items()}
    settings = {**found["settings"], **{name: stated["settings"].get(name) for name in _OF_THE_FILE}}
    return {
        **found,
        "data": data,
        "settings": settings,
        **{key: stated[key] for key in ("versions", "custom_templates")},
    }


def _with_pages(verification: Verification, stored: StoredReport, fresh: Report) -> Verification:
    if stored.suffix == ".json" or stored.results["custom_templates"]:
        return replace(verification, pages_skipped="json" if stored.suffix == ".json" else "templates")
    try:
        pages = compare_pages(stored.content, fresh.content(stored.suffix), stored.suffix)
    except PangoMissingError:
        return replace(verification, pages_skipped="pango")
    except TemplateError as error:
        raise InputError(f"{stored.name} has notes on its data that regreport does not write.") from error
    # Other versions word or draw pages differently, so a difference then proves nothing; a match still does.
    others = verification.other_versions.keys()
    if others & set(_DRAWN_BY[stored.suffix]):
        pages = replace(pages, drawing=False)
    if (pages.text or pages.drawing) and others & {"regreport", *_DRAWN_BY[stored.suffix]}:
        return replace(verification, pages_skipped="versions")
    return replace(verification, pages=pages)
