"""Predictions for new rows, with their intervals and notes."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from regreport.data.rows import Rows
from regreport.pipeline import Workings
from regreport.prediction.interval_fit import interval_rule
from regreport.prediction.intervals import IntervalRule
from regreport.prediction.new_rows import NewRows
from regreport.prediction.predictors.linear import WithLevels
from regreport.prediction.scoring import OwnScale, on_own_scale
from regreport.reading.names import distinct_names, find_name
from regreport.reading.read import Source


def predict(workings: Workings, source: Source, model: str | None, level: float, sheet: str | None) -> pd.DataFrame:
    study, comparison = workings.study, workings.comparison
    name = find_name(model or comparison.used, comparison.scored, "fitted model")
    chosen = comparison.models[name]
    new = NewRows.read(study, workings.table, source, sheet)
    encoded = new.encode(with_levels=isinstance(chosen.final, WithLevels))
    rows, notes = encoded.rows, encoded.notes

    assert chosen.fit
    predictor = on_own_scale(study, chosen.fit(study.split.everything), study.split.everything)
    batches = rows[encoded.usable].batches(len(getattr(predictor.predictor, "design", study.design)))
    with np.errstate(invalid="ignore", over="ignore", divide="ignore"):
        if study.task == "classification":
            added = _class_columns(workings, predictor, batches, len(rows))
        else:
            added = _number_columns(predictor, interval_rule(workings, name), level, batches, len(rows))

    if new.size_column:
        counts = {key: rate * rows.weights for key, rate in added.items()}
        added = counts | {"rate": added["prediction"]}
    elif failures := study.settings.failures:
        notes[notes == ""] = f"the share of {study.target.name} in {study.target.name} + {failures}"
    notes[encoded.usable & pd.isna(added["prediction"])] = "a term of the formula is undefined"
    added["extrapolation"] = encoded.outside & encoded.usable
    added["note"] = pd.Series(notes, dtype="str").mask(notes == "").array
    return _side_by_side(new.as_given(), added)


def _side_by_side(own: pd.DataFrame, added: dict[str, Any]) -> pd.DataFrame:
    """Where names clash, the added columns keep theirs."""
    if added.keys() & set(own.columns):
        own.columns = distinct_names([*added, *map(str, own.columns)])[len(added) :]
    return pd.concat([own, pd.DataFrame(added, index=own.index)], axis=1)


def _number_columns(
    predictor: OwnScale, rule: IntervalRule, level: float, batches: Iterable[Rows], n_rows: int
) -> dict[str, Any]:
    values = np.full((3, n_rows), np.nan)
    for batch in batches:
        modelled = predictor.predictor(batch)
        values[:, batch.index] = rule.apply(batch, modelled, predictor.restore(modelled), level)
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
