"""What changed between two reports, from their results alone."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from regreport.report.abridging import texts_in
from regreport.report.blocks import Block, Legacy, Medium, Page
from regreport.report.charts.chart import BLUE, FULL, GREY, Axis, Chart, Rule, height_for, interval_marks
from regreport.report.commands import changed_settings
from regreport.report.documents import Document, Figures, save
from regreport.results.schema import Results
from regreport.review.numbers import mismatches
from regreport.review.pages import compare_pages, read_page
from regreport.review.stored import StoredReport, open_report
from regreport.runtime.outputs import report_paths
from regreport.spec.settings import Settings

MOST_PLOTTED = 20
_OF_THE_FILE = ("file", "sha256", "notes", "places", "columns")
_SEVERITY = {"skipped": 0, "pass": 0, "caution": 1, "fail": 2}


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


def changes_between(old: Results, new: Results) -> dict[str, Any]:
    def pair(*keys: str) -> list[Any]:
        return [side[keys[0]] if len(keys) == 1 else side[keys[0]][keys[1]] for side in (old, new)]

    def differs(*keys: str) -> bool:
        return pair(*keys)[0] != pair(*keys)[1]

    same_target = not differs("data", "target") and not differs("data", "classes")
    same_scale = same_target and not differs("data", "target_scale")
    same_table = not differs("data", "table_sha256") or (
        new["data"]["sha256"] is not None and not differs("data", "sha256")
    )
    before, after = _terms(old), _terms(new)
    settings = {**changed_settings(old["settings"]), **changed_settings(new["settings"])}
    changes: dict[str, Any] = {
        "target": None
        if same_scale
        else [{key: side["data"][key] for key in ("target", "target_scale", "classes")} for side in (old, new)],
        "claims": _claims(old, new) if same_target else [],
        "checks": _checks(old, new),
        "recommended": pair("recommended") if differs("recommended") else None,
        "data_changed": not same_table,
        "rows": {key: pair("data", key) for key in ("rows_read", "rows_used") if differs("data", key)},
        "columns": _columns(old, new),
        "settings": {
            name: values
            for name in settings
            if (values := [side["settings"].get(name, Settings().recorded()[name]) for side in (old, new)])[0]
            != values[1]
        },
        "terms_added": [term for term in after if term not in before],
        "terms_removed": [term for term in before if term not in after],
        "estimates": _estimates(old, new) if same_scale else [],
        # Scores compare only on the same values of the target, in the same folds.
        "scores_comparable": same_target and not differs("data", "scored_sha256"),
        "versions": {
            name: [old["versions"][name], version]
            for name, version in new["versions"].items()
            if old["versions"].get(name, version) != version
        },
    }
    changes["scores"] = _scores(old, new) if changes["scores_comparable"] else []
    moved = any(
        abs(row["old"]["estimate"] - row["new"]["estimate"]) > 1e-6 * abs(row["old"]["estimate"])
        for row in changes["estimates"]
    )
    unchanged = ("estimates", "scores", "scores_comparable")
    return {
        "identical": not moved and not any(value for key, value in changes.items() if key not in unchanged),
        **changes,
    }


def _terms(results: Results) -> dict[str, Results]:
    rows = (results["inference"] or {}).get("coefficients", [])
    return {row["term"] + (f" ({row['class']})" if "class" in row else ""): row for row in rows}


def _roles(results: Results) -> dict[str, str]:
    return {column["name"]: column["role"] for column in results["data"]["columns"]}


def _clear_changes(claim: Results) -> list[Results]:
    return [change for change in claim["changes"] if (change["low"] or 0) * (change["high"] or 0) > 0]


def _direction(claim: Results) -> int:
    signs = {change["low"] > 0 for change in _clear_changes(claim)}
    return 0 if len(signs) != 1 else 1 if signs.pop() else -1


def _claims(old: Results, new: Results) -> list[Results]:
    """Reversals first, then those withdrawn, the new ones, and those that changed shape."""
    before, after = ({claim["feature"]: claim for claim in side["claims"]} for side in (old, new))
    roles = _roles(old), _roles(new)
    found = []
    for name in {**before, **after}:
        modelled = [each.get(name) in ("numeric", "categorical") for each in roles]
        if name not in after:
            found.append({"feature": name, "change": "withdrawn" if modelled[1] else "left_out"})
        elif name not in before:
            found.append({"feature": name, "change": "new", "direction": _direction(after[name])})
        elif _is_reversed(before[name], after[name]):
            found.append({"feature": name, "change": "reversed", "direction": _direction(after[name])})
        elif before[name]["kind"] != after[name]["kind"]:
            found.append({"feature": name, "change": "reshaped", "kinds": [before[name]["kind"], after[name]["kind"]]})
    return sorted(
        found, key=lambda each: ["reversed", "withdrawn", "new", "left_out", "reshaped"].index(each["change"])
    )


def _is_reversed(old: Results, new: Results) -> bool:
    def signs(claim: Results) -> dict[Any, bool]:
        return {(c["start"], c["end"], c["of_class"]): c["low"] > 0 for c in _clear_changes(claim)}

    # Another baseline level turns a sign round without changing the finding.
    if "levels" in (old["kind"], new["kind"]):
        return any(signs(new).get(move, sign) != sign for move, sign in signs(old).items())
    same_class = old["changes"][0]["of_class"] == new["changes"][0]["of_class"]
    return same_class and _direction(old) * _direction(new) < 0


def _checks(old: Results, new: Results) -> list[Results]:
    before = {check["id"]: check["status"] for check in old["checks"]}
    found = [
        {"id": check["id"], "old": before[check["id"]], "new": check["status"], "features": check["features"]}
        for check in new["checks"]
        if before.get(check["id"], check["status"]) != check["status"]
    ]
    return sorted(
        found, key=lambda each: (-max(_SEVERITY[each["old"]], _SEVERITY[each["new"]]), -_SEVERITY[each["new"]])
    )


def _columns(old: Results, new: Results) -> list[Results]:
    before, after = _roles(old), _roles(new)
    return [
        {"name": n, "old": before.get(n), "new": after.get(n)}
        for n in {**before, **after}
        if before.get(n) != after.get(n)
    ]


def _estimates(old: Results, new: Results) -> list[Results]:
    """Terms that both have with the same meaning, those that moved most first."""
    before, after = _terms(old), _terms(new)
    references = [(side["inference"] or {}).get("reference_levels", {}) for side in (old, new)]
    rebased: Sequence[str] = [
        f"{name}[" for name, level in references[0].items() if references[1].get(name, level) != level
    ]
    rows = []
    for term in (term for term in after if term in before and not any(prefix in term for prefix in rebased)):
        sides = [
            {key: each[term][key] for key in ("estimate", "std_error", "ci_low", "ci_high", "p_value")}
            for each in (before, after)
        ]
        is_scaled = all(value is not None for side in sides for value in side.values()) and sides[0]["std_error"] > 0
        shift = (sides[1]["estimate"] - sides[0]["estimate"]) / sides[0]["std_error"] if is_scaled else None
        rows.append(
            {
                "term": term,
                "old": sides[0],
                "new": sides[1],
                "shift": shift if shift is None or abs(shift) < 1e100 else None,
            }
        )
    return sorted(rows, key=lambda row: (row["term"].startswith("Intercept"), -round(abs(row["shift"] or 0), 6)))


def _scores(old: Results, new: Results) -> list[Results]:
    key = "log_loss" if new["task"] == "classification" else "rmse"
    before = {model["name"]: model["cv"] for model in old["models"]}
    return [
        {"model": model["name"], "metric": key, "old": before[model["name"]].get(key), "new": model["cv"].get(key)}
        for model in new["models"]
        if model["cv"] and before.get(model["name"])
    ]
