"""Codes for "missing" that were read as numbers, and rows that were copied."""

import re
from typing import Any

import numpy as np
import pandas as pd

from regreport.arrays import Vector
from regreport.checks.finding import Facts, Finding, Status, graded, worst
from regreport.data.study import Study
from regreport.data.terms import Feature, count_distinct
from regreport.data.usable import identity_columns, row_hash
from regreport.reading.raw import number_text

DUPLICATE_SHARES = (0.005, 0.03)
_CODE = re.compile(r"-[19]|-?(9+[789]|9{2,}\.9+|8{3,}|7{3,})|-(88|77)")
_LISTED_ROWS = 20
_MOST_COMPARED = 30


def check_data_quality(facts: Facts) -> Finding:
    study = facts.study
    numeric = [f for f in (study.target, *study.features.values()) if not f.is_category and f.column.kind == "number"]
    codes = [code for feature in numeric for code in _codes(study, feature)]
    duplicates = _duplicates(study)
    copied = graded(duplicates["count"] / len(study), *DUPLICATE_SHARES)
    status = worst(Status.FAIL if codes else Status.PASS, copied)
    rows = [row for code in codes for row in code.pop("rows")] or (duplicates["rows"] if copied != Status.PASS else [])
    evidence = {"codes": codes, "duplicates": duplicates["count"] if copied != Status.PASS else 0}
    reason = "codes" if codes else "duplicates" if copied != Status.PASS else None
    features = list(dict.fromkeys(code["column"] for code in codes))
    return Finding(status, reason, features, sorted(set(rows))[:_LISTED_ROWS], evidence)


def _codes(study: Study, feature: Feature) -> list[dict[str, Any]]:
    """Values such as -999 at either end of a column, standing apart from all the rest."""
    if not any(_CODE.fullmatch(number_text(end)) for end in (feature.low, feature.high)):
        return []
    values, found = study.values_of(feature.name), []
    for sign in (-1, 1):
        # Codes come in families, such as 997 to 999, so up to three are peeled off together.
        rest, peeled = values, list[float]()
        while len(peeled) < 3 and len(rest) and _CODE.fullmatch(number_text(end := sign * (sign * rest).max())):
            peeled.append(float(end))
            rest = rest[rest != end]
            if _stands_apart(end, len(values) - len(rest), rest):
                for code in peeled:
                    where = np.flatnonzero(values == code)
                    rows = [study.row_number(index) for index in where[:_LISTED_ROWS]]
                    found.append({"column": feature.name, "value": code, "count": len(where), "rows": rows})
                values, peeled = values[~np.isin(values, peeled)], []
    return found


def _stands_apart(code: float, count: int, rest: Vector) -> bool:
    if len(rest) < 5 or count > 2 * len(rest):
        return False
    low, high, distinct = rest.min(), rest.max(), count_distinct(rest)
    gap = low - code if code < low else code - high
    if code in (-1, -9):
        # Small codes need more proof: they repeat, and are the only negative value of a varied column.
        return bool(low >= 0 and distinct >= 5 and count >= 2 and (gap > 1 or (distinct >= 30 and (rest % 1).any())))
    if code < 0 <= low:
        return True
    if code > 0 and code < low:
        return False
    return bool(
        gap > (high - low) * (0.2 if count >= 5 else 1)
        and distinct > 1
        and (count > 1 or abs(code) > 100 or gap > 3 * (high - low))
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

    glimpse = study.glimpse.index
    all_pairs = len(glimpse) * (len(glimpse) - 1) / 2
    chance = np.prod([_pairs(study.values_of(name, glimpse).view(np.uint64)) / all_pairs for name in names])
    if pairs < 10 * chance * len(study) ** 2 / 2:
        return nothing
    # Among discrete values, rows that differ in one column only are commoner than identical ones.
    compared = names[:_MOST_COMPARED]
    near = sum(_pairs(hashes - row_hash(name, study.values_of(name))) - pairs for name in compared)
    if near > pairs / 2:
        return nothing
    repeats = np.flatnonzero(pd.Series(hashes).duplicated().to_numpy())
    return {"count": len(repeats), "rows": [study.row_number(index) for index in repeats[:_LISTED_ROWS]]}
