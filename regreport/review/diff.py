"""What changed between two reports, from their results alone."""

import os
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from regreport.report.abridging import texts_in
from regreport.report.blocks import Block, Legacy, Medium, Page
from regreport.report.charts.chart import BLUE, FULL, GREY, Axis, Chart, Rule, height_for, interval_marks
from regreport.report.documents import Document, Figures, save
from regreport.review.changes import changes_between
from regreport.review.numbers import mismatches
from regreport.review.pages import compare_pages, read_page
from regreport.review.stored import StoredReport, open_report
from regreport.runtime.outputs import report_paths

MOST_PLOTTED = 20
_OF_THE_FILE = ("file", "sha256", "notes", "places", "columns")


def diff(old: str | os.PathLike[str], new: str | os.PathLike[str]) -> "Difference":
    """Compare two PDF, HTML or JSON reports."""
    return Difference(Path(old), Path(new))


class Difference(Document):
    def __init__(self, old: Path, new: Path) -> None:
        self._inputs = [old.resolve(), new.resolve()]
        self._old, self._new = open_report(old), open_report(new)
        changes = changes_between(self._old.results, self._new.results)
        # With nothing else to explain them, other differences are edits.
        unexplained = _unexplained(self._old, self._new) if changes["identical"] else {}
        super().__init__({**changes, **unexplained}, self._new.results)

    def to_dict(self) -> dict[str, Any]:
        return self.data

    def save(self, *paths: str | os.PathLike[str]) -> None:
        targets = report_paths(paths, self._inputs)
        save(self, targets)

    def __str__(self) -> str:
        return self.brief("terminal").rstrip()

    def compose(self) -> Page:
        return Page("What changed", self.compose_brief("notebook"))

    def compose_brief(self, medium: Medium) -> list[Block]:
        return [Legacy('{% include "changes.html.j2" %}')]

    def context(self) -> dict[str, Any]:
        names = {"old_name": self._old.name, "new_name": self._new.name}
        return {"changes": self.data, "old": self._old.results, "results": self._new.results, **names}

    def users_texts(self) -> Iterable[str]:
        return texts_in([self.data, self._old.results["data"], self._new.results["data"]])

    def figures(self) -> Figures:
        shown = [
            row
            for row in self.data["estimates"]
            if row["shift"] is not None and not row["term"].startswith("Intercept")
        ]
        if not (shown := shown[:MOST_PLOTTED]):
            return {}
        marks: list[Any] = [Rule(x=0)]
        for side, colour, shift in (("old", GREY, -0.18), ("new", BLUE, 0.18)):
            values = (
                [row[side][key] / row["old"]["std_error"] for row in shown] for key in ("estimate", "ci_low", "ci_high")
            )
            marks += interval_marks(*values, colour=colour, shift=shift, label=side.capitalize())
        x, y = Axis("Estimate, in old standard errors"), Axis(names=[row["term"] for row in shown])
        return {"estimates": [Chart(marks=marks, x=x, y=y, width=0.8 * FULL, height=height_for(len(shown)) * 1.2 + 4)]}


def _unexplained(old: StoredReport, new: StoredReport) -> dict[str, Any]:
    """Differences between two reports of one analysis: in any result, and in the text if both have the same format."""
    found = mismatches(old.results, new.results)
    values = [asdict(each) for each in found if each.path[0] != "data" or each.path[1] not in _OF_THE_FILE]
    text: list[tuple[str, str]] = []
    is_same_file = len(found) == len(values)
    if is_compared := old.suffix == new.suffix != ".json":
        text = compare_pages(read_page(old.content, old.suffix), read_page(new.content, new.suffix)).text
    return {
        "identical": not values and not text,
        "unexplained": {"values": values, "text": text, "same_file": is_same_file},
        "pages_compared": is_compared or old.suffix == new.suffix,
    }
