"""The target as a model sees it: numbers on some scale, or classes."""

import numpy as np

from regreport.data.magnitudes import TARGET_LIMIT, check_magnitude
from regreport.data.selection import Selection
from regreport.data.terms import Feature, describe
from regreport.reading.table import Column
from regreport.runtime.arrays import Indices, Vector
from regreport.runtime.errors import InputError

MAX_CLASSES = 50
_FEWEST_OF_EACH_VALUE = 5


def target_of(selection: Selection, positions: Indices) -> tuple[Feature, Vector, list[str]]:
    """Its description, its values on the model's scale, and its classes with the baseline first, if it has any."""
    table, settings = selection.table, selection.settings
    column = table.columns[selection.target]
    name, y = column.name, column.values.take(positions)
    if not np.ptp(y):
        raise InputError(f'The target "{name}" is constant: every usable row is {column.text_of(y[0])}.')
    if column.kind == "date":
        raise InputError(f'The target "{name}" holds dates. A target is a number or a class.')
    lowest, highest = int((y == y.min()).sum()), int((y == y.max()).sum())
    is_two_valued = lowest + highest == len(y) and min(lowest, highest) >= _FEWEST_OF_EACH_VALUE
    looks_like_classes = column.kind == "category" or (is_two_valued and not selection.scale)
    if settings.task == "classification" or (settings.task is None and looks_like_classes):
        return _classes(selection, column.as_category(table.store), positions)
    if column.kind == "category":
        raise InputError(f'Regression needs numbers, and "{name}" holds classes. Leave out --task.')
    if name in selection.references:
        raise InputError(f'--reference needs classes, and "{name}" is a number. Add --task classification.')
    modelled = selection.scale.forward(y) if selection.scale else y
    if selection.scale and (undefined := ~np.isfinite(modelled)).any():
        first = int(undefined.argmax())
        raise InputError(
            f"{selection.scale.name}({name}) is undefined for {column.text_of(y[first])} on "
            f"{table.places.of(positions[first])} ({undefined.sum():,} rows in all). Use log1p or sqrt for zeros."
        )
    check_magnitude(f'The target "{name}"', float(y.min()), float(y.max()), TARGET_LIMIT)
    return describe(column, y), modelled, []


def _classes(selection: Selection, column: Column, positions: Indices) -> tuple[Feature, Vector, list[str]]:
    settings, name = selection.settings, column.name
    codes = column.values.take(positions).astype(np.int64)
    if (count := np.count_nonzero(np.bincount(codes))) > MAX_CLASSES:
        raise InputError(f'The target "{name}" has {count:,} classes; the limit is {MAX_CLASSES}.')
    if selection.scale or settings.weights:
        option = "--weights" if settings.weights else "A function of the target"
        raise InputError(f'{option} applies to numbers, and "{name}" is read as classes. See --task.')
    target = describe(column, codes, selection.references.get(name))
    assert target.codes is not None and target.counts is not None
    classes = [column.text_of(code) for code in target.codes]
    if (fewest := int(target.counts.min())) < max(settings.folds, 3):
        way_out = f"use --folds {fewest}, " if fewest >= 3 else ""
        as_numbers = " If its values are amounts, add --task regression." if column.nominal else ""
        raise InputError(
            f'Class "{classes[target.counts.argmin()]}" of "{name}" has only {fewest} usable '
            f"row{'s' * (fewest > 1)}, too few for {settings.folds} folds. Merge it with another class, "
            f"{way_out}or leave it out with --na-value.{as_numbers}"
        )
    position = np.zeros(codes.max() + 1, np.int64)
    position[target.codes] = np.arange(len(classes))
    return target, position[codes], classes
