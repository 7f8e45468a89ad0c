"""Predictions for new rows, which go through the same reader and encoding as the data."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regreport.data.rows import Rows
from regreport.data.selection import request_for
from regreport.data.study import Study
from regreport.data.terms import Feature
from regreport.pipeline import Workings
from regreport.prediction.intervals import interval_rule
from regreport.prediction.scoring import on_own_scale
from regreport.reading.cells import cell_text, number_text
from regreport.reading.marks import matches
from regreport.reading.names import distinct_names, find_name, matching
from regreport.reading.read import Source, gather_source, read_table
from regreport.reading.request import Request
from regreport.reading.store import Store
from regreport.reading.table import Column, Table, check_readable
from regreport.reading.values.levels import positions_among
from regreport.runtime.arrays import Mask, Vector
from regreport.runtime.errors import InputError


def _request(study: Study, sheet: str | None) -> Request:
    """The data's codes for "missing" mean the same in new rows."""
    request = request_for(study.settings)
    codes = [
        f"{code.column}={cell_text(code.value)}" for code in study.selection.codes if code.column in study.features
    ]
    known = {
        name: column
        for name, column in study.table.columns.items()
        if name in study.features or column.unit or column.label
    }
    return replace(
        request, wanted=tuple(study.features), sheet=sheet, known=known, na_values=(*request.na_values, *codes)
    )


def predict(workings: Workings, source: Source, model: str | None, level: float, sheet: str | None) -> pd.DataFrame:
    study, comparison = workings.study, workings.comparison
    name = find_name(model or comparison.recommended, comparison.scored, "fitted model")
    request = _request(study, sheet)
    table = read_table(source, request)
    rows, notes, usable, outside = _encode(study, table)

    fit = comparison.models[name].fit
    assert fit
    predictor = on_own_scale(study, fit(study.split.everything), study.split.everything)
    rule = None if study.classes else interval_rule(workings, name, level, weighted=rows.weight is not None)
    values = np.full((len(study.classes) or 3, table.n_rows), np.nan)
    for batch in rows[usable].batches(len(getattr(predictor.predictor, "design", study.design))):
        with np.errstate(invalid="ignore", over="ignore"):
            predicted = predictor.predictor(batch)
            if rule is None:
                values[:, batch.index] = predicted
                continue
            ends = [predicted + offset for offset in rule.offsets(batch)]
            values[:, batch.index] = [
                predictor.restore(predicted),
                *(map(study.scale.back, ends) if study.scale else ends),
            ]
    undefined = usable & ~np.isfinite(values[0])
    values[:, undefined], notes[undefined] = np.nan, "a term of the formula is undefined"

    if study.classes:
        likeliest = pd.Series(_class_values(workings)[np.nan_to_num(values).argmax(0)]).where(usable & ~undefined)
        added = {
            "prediction": likeliest.array,
            **{f"p[{each}]": row for each, row in zip(study.classes, values, strict=True)},
        }
    else:
        added = dict(zip(("prediction", "lower", "upper"), values, strict=True))
    added |= {"extrapolation": outside & usable, "note": pd.Series(notes, dtype="str").mask(notes == "").array}
    own = source.copy() if isinstance(source, pd.DataFrame) else _own_columns(source, request, table)
    if added.keys() & set(own.columns):
        own.columns = distinct_names([*added, *map(str, own.columns)])[len(added) :]
    return pd.concat([own, pd.DataFrame(added, index=own.index)], axis=1)


def _class_values(workings: Workings) -> Any:
    """The classes as the data has them: numbers, booleans or text."""
    classes = workings.study.classes
    if workings.table.columns[workings.study.target.name].kind == "number":
        return pd.Series(map(float, classes)).convert_dtypes().array
    return pd.array([name == "True" for name in classes] if set(classes) == {"False", "True"} else classes)


def _encode(study: Study, table: Table) -> tuple[Rows, Vector, Mask, Mask]:
    """The rows, a note for each, which can be predicted, and which lie outside the data."""
    n = table.n_rows
    values, notes = np.empty((len(study.features), n)), np.full(n, "", object)
    usable, outside = np.ones(n, bool), np.zeros(n, bool)
    columns = [
        table.columns[find_name(name, table.columns, "column in the new rows called")] for name in study.features
    ]
    try:
        check_readable(columns)
    except InputError as error:
        raise InputError(f"In the new rows: {error}") from error
    for row, (name, feature), column in zip(values, study.features.items(), columns, strict=True):
        given = column.values.read()
        row[:] = _codes(feature, column, given) if feature.is_category else _numbers(feature, column, given)
        if not feature.is_category:
            beyond = (row < feature.low) | (row > feature.high)
            notes[beyond & usable & ~outside] = f"extrapolation: {name} is outside the data's range"
            outside |= beyond
        notes[usable & np.isnan(given)] = f"missing value in {name}"
        unseen = np.flatnonzero(usable & np.isnan(row) & ~np.isnan(given))
        notes[unseen] = [f"unseen level in {name}: {column.level_names[int(code)]}" for code in given[unseen]]
        usable &= ~np.isnan(row)

    weight = None
    if study.weights is not None and (found := matching(study.settings.weights or "", table.columns)):
        column = table.columns[found[0]]
        weight = column.values.read() if column.kind == "number" else None
        weight = weight if weight is not None and (weight[usable] > 0).all() else None
    index = np.arange(n)
    return (
        Rows(variables=study.variables, values=values, y=np.zeros(n), weight=weight, index=index, block=index),
        notes,
        usable,
        outside,
    )


def _numbers(feature: Feature, column: Column, values: Vector) -> Vector:
    if column.missing < len(values) and column.kind != feature.column.kind:
        raise InputError(
            f'In the new rows, "{column.name}" does not hold {feature.column.kind}s, as it does in the data.'
        )
    own = feature.column.unit or "plain numbers"
    # 25% may be 25 or 0.25 in data that has no unit.
    if column.unit and (feature.column.unit or column.unit == "%") and column.unit != feature.column.unit:
        raise InputError(f'In the new rows, "{column.name}" is in {column.unit}, but the data has {own}.')
    return values


def _codes(feature: Feature, column: Column, values: Vector) -> Vector:
    """The new rows' levels as the study numbers them; NaN for one that no usable row has."""
    assert feature.codes is not None
    found = positions_among(column.levels, feature.column.levels.take(feature.codes))
    by_level = np.append(np.where(found >= 0, feature.codes[found], np.nan), np.nan)
    return by_level[np.nan_to_num(values, nan=-1).astype(int)]


def _own_columns(source: Source, request: Request, table: Table) -> pd.DataFrame:
    """Plain numbers as numbers, and everything else as it was typed."""
    columns = {}
    for raw in gather_source(source, replace(request, verbatim=True), Store()).columns:
        if (typed := table.columns.get(raw.name)) is None:
            continue
        text, numbers = raw.text(), raw.numbers()
        is_dressed = typed.notes or (text is not None and matches(text, r"^0\d").any())
        if typed.kind == "number" and not is_dressed:
            values = typed.values.read()
            columns[raw.name] = pd.Series(
                values if (values % 1).any() or np.abs(values).max() > 2**53 else values.astype(np.int64)
            )
        else:
            spell = typed.text_of if raw.dated else number_text
            cells = pd.Series(numbers).map(spell, na_action="ignore").astype("str")
            columns[raw.name] = cells if text is None else cells.fillna(text.to_pandas())
    return pd.DataFrame(columns)
