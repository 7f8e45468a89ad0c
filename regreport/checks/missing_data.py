"""Rows and columns that were lost to missing values, and features that are largely imputed."""

from typing import NotRequired

import numpy as np
from typing_extensions import TypedDict

from regreport.checks.finding import MOST_LISTED, Finding, Limits, Status, graded, worst
from regreport.data.blanks import followed_columns
from regreport.data.study import Study
from regreport.fitting.model import FittedModel
from regreport.reading.cells import Note

LOST_SHARES = Limits(caution=0.1, fail=0.25)
# A column is named if it has at least this share of the missing values of the worst column.
_BLAMED_SHARE = 0.25
# When more than this share of a feature is imputed, its estimate depends heavily on the imputation.
_MUCH_IMPUTED = 0.25


class MissingDataEvidence(TypedDict):
    lost: int
    """Rows that were left out."""
    share: float
    """Of the rows; with frequencies, of the cases."""
    columns: list[str]
    """Those that cost the most rows."""
    given_up: list[str]
    """Columns that were set aside for their gaps."""
    much_imputed: NotRequired[list[str]]
    """Only where gaps were imputed: the features of which over a quarter was."""
    followed: NotRequired[dict[str, str]]
    """Features whose gaps are the rows of some levels of another column, and may mean "does not apply"; with that."""


def check_missing_data(model: FittedModel) -> Finding[MissingDataEvidence]:
    study = model.study
    dropped = [note for note in study.dropped if note["kind"] == "missing"]
    lost = sum(note["count"] for note in dropped)
    lost_cases = _cases_lost(study, dropped) if study.settings.frequency else lost
    share = lost_cases / (lost_cases + study.cases)
    given_up = [name for name, reason in study.selection.set_aside.items() if reason == "too many gaps"]

    n_missing = {name: study.table.columns[name].missing for note in dropped for name in note["columns"]}
    fewest_blamed = _BLAMED_SHARE * max(n_missing.values(), default=0)
    blamed = sorted((name for name in n_missing if n_missing[name] >= fewest_blamed), key=lambda name: -n_missing[name])

    status = Status.FAIL if given_up else graded(share, LOST_SHARES)
    features = [] if status == Status.PASS else [*given_up, *blamed]
    evidence = MissingDataEvidence(lost=lost, share=share, columns=blamed[:MOST_LISTED], given_up=given_up)
    if study.gaps:
        much_imputed = [name for name, count in study.gaps.items() if count > _MUCH_IMPUTED * len(study)]
        evidence["much_imputed"] = sorted(much_imputed, key=lambda name: -study.gaps[name])
        features += evidence["much_imputed"]
        if much_imputed and status == Status.PASS:
            status = Status.CAUTION
    if followed := _followed(study, [*study.gaps, *(blamed if status != Status.PASS else [])]):
        evidence["followed"] = followed
        features, status = (
            list(dict.fromkeys([*features, *followed, *followed.values()])),
            worst(status, Status.CAUTION),
        )
    return Finding(status, features=features, evidence=evidence)


def _followed(study: Study, gappy: list[str]) -> dict[str, str]:
    names = [name for name in gappy if name in study.selection.features and study.table.columns[name].kind != "date"]
    if not names:
        return {}
    others = [name for name, reason in study.selection.set_aside.items() if reason == "not selected"]
    has_target = ~np.isnan(study.table.columns[study.target.name].values.read())
    return followed_columns(study.table, names, [*study.selection.features, *others], has_target)


def _cases_lost(study: Study, dropped: list[Note]) -> float:
    """Count the cases in dropped rows. A row whose frequency is itself missing gets the mean frequency."""
    columns, is_lost = study.table.columns, np.zeros(study.table.n_rows, bool)
    for name in {name for note in dropped for name in note["columns"]}:
        is_lost |= np.isnan(columns[name].values.read())
    is_lost[study.positions] = is_lost[[int(row) - 1 for row in study.settings.drop_rows]] = False
    cases = columns[study.settings.frequency or ""].values.read()[is_lost]
    return float(np.nan_to_num(cases, nan=study.cases / len(study.table_rows)).sum())
