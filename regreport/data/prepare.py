"""A table and settings become a study."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from regreport.data.design import Design
from regreport.data.magnitudes import TARGET_LIMIT, check_magnitude, check_terms, check_weighted_target
from regreport.data.selection import Selection, select_columns
from regreport.data.split import Split, split_rows
from regreport.data.study import Study
from regreport.data.terms import Feature, check_size, describe, formula_design, plain_design
from regreport.data.usable import usable_rows
from regreport.reading.names import find_name
from regreport.reading.table import Column, Table
from regreport.runtime.arrays import Indices, Vector
from regreport.runtime.errors import InputError
from regreport.spec.settings import Settings

MAX_CLASSES = 50
_FEWEST_OF_EACH_VALUE = 5


def prepare(table: Table, settings: Settings, with_split: bool = True) -> Study:
    selection = select_columns(table, settings)
    table, settings = selection.table, selection.settings
    usable = usable_rows(selection)
    positions = usable.positions

    def values_of(name: str | None) -> Vector | None:
        return None if name is None else table.columns[name].values.take(positions)

    target, y, classes = _target(selection, positions)
    intercept = settings.intercept and (selection.formula is None or selection.formula.intercept)
    set_aside = {**selection.set_aside, **dict.fromkeys(usable.gappy, "too many gaps")}
    features = {}
    for name in usable.features:
        feature = _feature(table.columns[name], positions, selection)
        if feature.distinct > 1 or (name in selection.named and (selection.formula or not feature.is_category)):
            features[name] = feature
        else:
            set_aside[name] = "constant"
    if selection.formula:
        formula = selection.formula.without(set_aside)
        selection, features = replace(selection, formula=formula), {name: features[name] for name in formula.variables}
        set_aside |= {name: "not selected" for name in selection.features if name not in {*features, *set_aside}}
    design = _design(selection, features, intercept, positions)
    if len(design) == intercept:
        reasons = "; ".join(f"{name}: {reason}" for name, reason in list(set_aside.items())[:8])
        advice = f" Set aside: {reasons}. Name the ones to use with --features." if reasons else ""
        raise InputError(f'No column is left to explain "{target.name}" with.{advice}')
    check_size(len(design) * max(1, len(classes) - 1), len(y))
    check_terms(design)
    if (weights := values_of(settings.weights)) is not None:
        check_weighted_target(settings.weights or "", y, weights)

    groups = values_of(settings.group)
    if groups is not None:
        groups = np.unique(groups, return_inverse=True)[1]
        if not groups.any():
            raise InputError(f'--group needs at least two groups, and "{settings.group}" has one.')
    time = values_of(selection.time)
    if time is not None and (table.columns[selection.time or ""].kind == "category" or not np.ptp(time)):
        raise InputError(f'--time needs dates or numbers that vary, and "{selection.time}" has none.')
    split = split_rows(settings, y, bool(classes), groups, time) if with_split else Split.whole(len(y))
    return Study(
        selection=selection,
        target=target,
        classes=classes,
        features=features,
        set_aside=set_aside,
        dropped=usable.dropped,
        design=design,
        split=split,
        positions=positions,
        y=y,
        weights=weights,
        groups=groups,
        time=time,
    )


def _feature(column: Column, positions: Indices, selection: Selection) -> Feature:
    values, reference = column.values.take(positions), None
    if (wanted := selection.references.get(column.name)) is not None:
        present = {column.text_of(code): int(code) for code in np.unique(values)}
        reference = present[find_name(wanted, present, f'level of "{column.name}" called')]
    return describe(column, values, reference)


def _design(selection: Selection, features: dict[str, Feature], intercept: bool, positions: Indices) -> Design:
    if selection.formula is None:
        return plain_design(list(features.values()), intercept, selection.settings.degree)

    @lru_cache(maxsize=2)
    def column(name: str) -> Vector:
        return features[name].column.values.take(positions)

    def place(index: int) -> str:
        return selection.table.places.of(positions[index])

    return formula_design(selection.formula, features, intercept, column, place)


def _target(selection: Selection, positions: Indices) -> tuple[Feature, Vector, list[str]]:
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
    target = _feature(column, positions, selection)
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
