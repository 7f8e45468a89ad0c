"""Codes for "missing", a case weight that was not applied, and rows that were copied."""

from typing import Any

import numpy as np
import pandas as pd

from regreport.checks.finding import Facts, Finding, Status, graded, worst
from regreport.data.study import Study
from regreport.data.usable import identity_columns, row_hash
from regreport.runtime.arrays import Vector

DUPLICATE_SHARES = (0.005, 0.03)
_LISTED_ROWS = 20
_MOST_COMPARED = 30


def check_data_quality(facts: Facts) -> Finding:
    """Codes are missing in every fit already, so they are a caution: the reader must know, and may disagree."""
    study = facts.study
    found = study.selection.codes
    codes = [{"column": c.column, "value": c.value, "label": c.label, "count": len(c.rows)} for c in found]
    weights = [name for name, reason in study.set_aside.items() if reason == "case weight"]
    duplicates = _duplicates(study)
    copied = graded(duplicates["count"] / len(study), *DUPLICATE_SHARES)
    has_copies = copied != Status.PASS
    rows = duplicates["rows"] if has_copies else [int(row) + 1 for code in found for row in code.rows[:_LISTED_ROWS]]
    reasons = [("codes", codes), ("duplicates", has_copies), ("case_weight", weights)]
    return Finding(
        worst(Status.CAUTION if codes or weights else Status.PASS, copied),
        next((reason for reason, applies in reasons if applies), None),
        list(dict.fromkeys([*(code.column for code in found), *weights])),
        sorted(set(rows))[:_LISTED_ROWS],
        {
            "codes": codes,
            "duplicates": duplicates["count"] if has_copies else 0,
            "case_weight": next(iter(weights), None),
        },
    )


def _pairs(hashes: Vector) -> float:
    """How many pairs of rows agree."""
    ordered = np.sort(hashes)
    if not (same := ordered[1:] == ordered[:-1]).any():
        return 0.0
    runs = np.diff(np.flatnonzero(np.concatenate([[True], ~same, [True]])))
    return float((runs * (runs - 1.0)).sum() / 2)


def _duplicates(study: Study) -> dict[str, Any]:
    """Identical rows count only where chance cannot explain them."""
    nothing: dict[str, Any] = {"count": 0, "rows": []}
    names = identity_columns(study.selection, tuple(study.features))
    hashes = np.zeros(len(study), np.uint64)
    for count, name in enumerate(names, 1):
        hashes += row_hash(name, study.values_of(name))
        # Two or three measured columns usually settle it.
        if (count in (3, 8) or count == len(names)) and not (pairs := _pairs(hashes)):
            return nothing

    subsample = study.subsample.index
    all_pairs = len(subsample) * (len(subsample) - 1) / 2
    chance = np.prod([_pairs(study.values_of(name, subsample).view(np.uint64)) / all_pairs for name in names])
    if pairs < 10 * chance * len(study) ** 2 / 2:
        return nothing
    # Among discrete values, rows that differ in one column only are commoner than identical ones.
    compared = names[:_MOST_COMPARED]
    near = sum(_pairs(hashes - row_hash(name, study.values_of(name))) - pairs for name in compared)
    if near > pairs / 2:
        return nothing
    repeats = np.flatnonzero(pd.Series(hashes).duplicated().to_numpy())
    return {"count": len(repeats), "rows": [study.row_number(index) for index in repeats[:_LISTED_ROWS]]}
