"""Cells of new rows that stand for the data's own values in another form: a label for its code, or True for 1."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regreport.reading.cells import Declared, text_array
from regreport.reading.layout.gather import RawColumn
from regreport.reading.marks import matches
from regreport.reading.table import Column
from regreport.reading.values.levels import as_plain_numbers, positions_among
from regreport.runtime.arrays import Vector
from regreport.spec.names import number_text


def spelled_as_known(raw: RawColumn, known: Column) -> tuple[Vector, pa.Array | None]:
    """Return the column's numbers and text, respelled to match the training data's column."""
    numbers, text = raw.numbers(), raw.text()
    if known.kind != "category":
        if text is not None and raw.declared.levels is not None:
            text = _replaced(text, _codes_by_label(raw.declared))
        return numbers, text if text is None else _truths_as_numbers(text)
    if raw.declared.value_labels:
        if text is None:
            text = text_array([None if number != number else number_text(number) for number in numbers.tolist()])
        return np.full(len(numbers), np.nan), _replaced(text, _labels_or_codes(raw.declared, known))
    if any(raw.spelled_pieces) and (spelled := raw.as_typed().text()) is not None:
        # Parsed as numbers, the levels 01 and 1 would be one.
        is_level = pc.is_in(spelled, known.levels).to_numpy(zero_copy_only=False)
        return np.where(is_level, np.nan, numbers), pc.if_else(is_level, spelled, text)
    return numbers, text


def _codes_by_label(declared: Declared) -> dict[str, str]:
    return {label: "" if label in declared.non_answers else code for code, label in declared.value_labels.items()}


def _labels_or_codes(declared: Declared, known: Column) -> dict[str, str]:
    """Map each value as it was read to its label, or to its code if the data's levels have only the code."""
    labels = declared.value_labels
    has_code, has_label = (
        positions_among(text_array([*each]), known.levels) >= 0 for each in (labels, labels.values())
    )
    return {
        code if declared.levels is None else label: code if is_code else label
        for (code, label), is_code in zip(labels.items(), has_code & ~has_label, strict=True)
    }


def _replaced(text: pa.Array, by: Mapping[str, str]) -> pa.Array:
    return pc.coalesce(text_array([*by.values()]).take(pc.index_in(text, text_array([*by]))), text)


def _truths_as_numbers(text: pa.Array) -> pa.Array:
    is_truth = matches(text, r"(?i)^\s*(true|false)\s*$")
    return pc.if_else(is_truth, as_plain_numbers(text), text) if is_truth.any() else text
