"""Predictions for new rows, which go through the same reader and encoding as the data."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regreport.data.encoding import Encoded, Encoding, Variable
from regreport.data.rows import Rows
from regreport.data.selection import request_for
from regreport.data.study import Study
from regreport.pipeline import Workings
from regreport.prediction.intervals import Conformal, Exact, interval_rule
from regreport.prediction.scoring import OwnScale, on_own_scale
from regreport.reading.cells import cell_text, number_text
from regreport.reading.marks import matches
from regreport.reading.names import distinct_names, find_name, matching
from regreport.reading.read import Source, gather_source, read_table
from regreport.reading.request import Request
from regreport.reading.store import Store
from regreport.reading.table import Table, check_readable
from regreport.runtime.arrays import Indices, Mask, Vector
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
        if name in study.features or name in study.settings.absorb or column.unit or column.label
    }
    return replace(
        request, wanted=tuple(study.features), sheet=sheet, known=known, na_values=(*request.na_values, *codes)
    )


def predict(workings: Workings, source: Source, model: str | None, level: float, sheet: str | None) -> pd.DataFrame:
    study, comparison = workings.study, workings.comparison
    name = find_name(model or comparison.recommended, comparison.scored, "fitted model")
    request = _request(study, sheet)
    table = read_table(source, request)
    encoded = Encoding.of(study.features, study.design).encode(table)
    rows = replace(encoded.rows, weight=_weights(study, table, encoded.usable), levels=_levels(study, table, encoded))
    counted_in = study.settings.exposure or study.settings.trials
    if counted_in:
        rows = replace(rows, weight=_sizes(table, counted_in, encoded))

    fit = comparison.models[name].fit
    assert fit
    predictor = on_own_scale(study, fit(study.split.everything), study.split.everything)
    batches = rows[encoded.usable].batches(len(getattr(predictor.predictor, "design", study.design)))
    with np.errstate(invalid="ignore", over="ignore", divide="ignore"):
        if study.task == "classification":
            added = _class_columns(workings, predictor, batches, len(rows))
        else:
            rule = interval_rule(workings, name, level, weighted=rows.weight is not None)
            added = _number_columns(predictor, rule, batches, len(rows))

    notes = encoded.notes
    if counted_in:
        added = {key: rate * rows.weights for key, rate in added.items()} | {"rate": added["prediction"]}
    elif failures := study.settings.failures:
        notes[notes == ""] = f"the share of {study.target.name} in {study.target.name} + {failures}"
    notes[encoded.usable & pd.isna(added["prediction"])] = "a term of the formula is undefined"
    added["extrapolation"] = encoded.outside & encoded.usable
    added["note"] = pd.Series(notes, dtype="str").mask(notes == "").array
    own = source.copy() if isinstance(source, pd.DataFrame) else _own_columns(source, request, table)
    if added.keys() & set(own.columns):
        own.columns = distinct_names([*added, *map(str, own.columns)])[len(added) :]
    return pd.concat([own, pd.DataFrame(added, index=own.index)], axis=1)


def _number_columns(
    predictor: OwnScale, rule: Exact | Conformal, batches: Iterable[Rows], n_rows: int
) -> dict[str, Any]:
    values = np.full((3, n_rows), np.nan)
    for batch in batches:
        modelled = predictor.predictor(batch)
        ends = [modelled + offset for offset in rule.offsets(batch, modelled)]
        if predictor.scale:
            ends = [predictor.scale.back(end) for end in ends]
        ends = [np.clip(end, *predictor.bounds) for end in ends]
        values[:, batch.index] = [predictor.restore(modelled), *ends]
    values[:, ~np.isfinite(values[0])] = np.nan
    return dict(zip(("prediction", "lower", "upper"), values, strict=True))


def _class_columns(workings: Workings, predictor: OwnScale, batches: Iterable[Rows], n_rows: int) -> dict[str, Any]:
    classes = workings.study.classes
    chances = np.full((len(classes), n_rows), np.nan)
    for batch in batches:
        chances[:, batch.index] = predictor.predictor(batch)
    is_defined = np.isfinite(chances[0])
    chances[:, ~is_defined] = np.nan
    likeliest = pd.Series(_class_values(workings)[np.nan_to_num(chances).argmax(0)]).where(is_defined)
    return {"prediction": likeliest.array} | {f"p[{each}]": row for each, row in zip(classes, chances, strict=True)}


def _class_values(workings: Workings) -> Any:
    """The classes as the data has them: numbers, booleans or text."""
    classes = workings.study.classes
    if workings.table.columns[workings.study.target.name].kind == "number":
        return pd.Series(map(float, classes)).convert_dtypes().array
    return pd.array([name == "True" for name in classes] if set(classes) == {"False", "True"} else classes)


def _weights(study: Study, table: Table, usable: Mask) -> Vector | None:
    """The new rows' own, if the study has weights and every usable row has one."""
    found = matching(study.settings.weights, table.columns) if study.settings.weights else []
    if not found or table.columns[found[0]].kind != "number":
        return None
    weights = table.columns[found[0]].values.read()
    return weights if (weights[usable] > 0).all() else None


def _sizes(table: Table, name: str, encoded: Encoded) -> Vector:
    """The new rows' exposure or trials. Those without any are marked as not usable."""
    column = table.columns[find_name(name, table.columns, "column in the new rows called")]
    check_readable([column])
    if column.kind != "number" and column.missing < table.n_rows:
        raise InputError(f'In the new rows, "{column.name}" does not hold numbers, as it does in the data.')
    sizes = column.values.read()
    lacking = encoded.usable & ~(sizes > 0)
    encoded.notes[lacking], encoded.usable[lacking] = f"no {name} above zero", False
    return sizes


def _levels(study: Study, table: Table, encoded: Encoded) -> Indices | None:
    """The new rows' absorbed levels, as the study numbers them. Those without one are marked as not usable."""
    if study.levels is None:
        return None
    found = []
    for name, levels in zip(study.settings.absorb, study.levels, strict=True):
        known = study.table.columns[name]
        numbers = dict(zip(study.values_of(name).astype(int).tolist(), levels.tolist(), strict=True))
        names = {known.level_names[code]: number for code, number in numbers.items()}
        column = table.columns[find_name(name, table.columns, "column in the new rows called")]
        variable = Variable(name=name, kind="category", unit=None, low=0, high=0, levels=names)
        found.append(variable.encode(column, column.values.read()))
        lacking = encoded.usable & np.isnan(found[-1])
        encoded.notes[lacking], encoded.usable[lacking] = f"missing or unseen level in {name}", False
    return np.nan_to_num(found).astype(int)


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
