"""Conversion of a table's target column into a response."""

import math

import numpy as np

from regreport.data.columns import ColumnRoles
from regreport.data.magnitudes import TARGET_LIMIT, check_magnitude
from regreport.data.response import ClassResponse, Response
from regreport.data.terms import Feature, describe
from regreport.reading.table import Column
from regreport.runtime.arrays import Indices, Vector
from regreport.runtime.errors import InputError, rows_in_all
from regreport.spec.families import ResponseKind

MAX_CLASSES = 50
# If fewer values than this share are above 1, they could as well be slips among shares as percentages.
_FEWEST_ABOVE_ONE = 0.05
_FEWEST_OF_EACH_VALUE = 5


class TooFewRowsError(InputError):
    """A class has too few rows to appear in every fold."""


def response_of(
    selection: ColumnRoles, positions: Indices, sizes: Vector | None, folds: int
) -> tuple[Response, Vector]:
    """Return the response and its values on the model's scale. A target that cannot be one is refused."""
    table, settings = selection.table, selection.settings
    column = table.columns[selection.target]
    name, y = column.name, column.values.take(positions)
    if settings.size and sizes is not None:
        if not np.ptp(rate := y / sizes):
            raise InputError(
                f'The target "{name}" is the same share of "{settings.size[1]}" in every usable row.',
                "constant-rate",
                name=name,
                size=settings.size[1],
            )
        check_magnitude(f'"{name}" per "{settings.size[1]}"', float(rate.min()), float(rate.max()), TARGET_LIMIT)
        return _numbers(selection, describe(column, y), positions), rate
    if not np.ptp(y):
        blanks = (
            f" If its {column.missing:,} blank cells mean no, name it in --gaps-as-level." if column.missing else ""
        )
        raise InputError(
            f'The target "{name}" is constant: every usable row is {column.text_of(y[0])}.{blanks}',
            "constant-target",
            name=name,
            value=column.text_of(y[0]),
        )
    if column.kind == "date":
        raise InputError(
            f'The target "{name}" holds dates. A target is a number or a class.', "dated-target", name=name
        )
    lowest, highest = int((y == y.min()).sum()), int((y == y.max()).sum())
    is_two_valued = lowest + highest == len(y) and min(lowest, highest) >= _FEWEST_OF_EACH_VALUE
    looks_like_classes = column.kind == "category" or (is_two_valued and not selection.scale)
    if settings.family == "binomial" and column.kind == "number" and lowest + highest < len(y) and not settings.task:
        raise InputError(
            f'"{name}" has more than two values. If it counts successes, add --trials or --failures.',
            "not-binary",
            name=name,
            control="family",
        )
    task = settings.task or settings.family_task
    if task == "classification" or (task is None and looks_like_classes):
        if settings.absorb:
            way_out = "--categorical" if column.kind == "category" else "--categorical, or add --task regression"
            raise InputError(
                f'--absorb is for numbers, as is | in a formula, and "{name}" is read as classes. Use {way_out}.',
                "target-is-classes",
                name=name,
                option="absorb",
            )
        return _classes(selection, column.as_category(table.store), positions, folds)
    if column.kind == "category":
        option = "--task" if settings.task else "--family"
        raise InputError(
            f'Regression needs numbers, and "{name}" holds classes. Leave out {option}.',
            "target-is-classes",
            name=name,
            option=option,
        )
    if name in selection.references:
        raise InputError(
            f'--reference needs classes, and "{name}" is a number. Add --task classification.',
            "target-is-number",
            name=name,
        )
    modelled = selection.scale.forward(y) if selection.scale else y
    if selection.scale and (undefined := ~np.isfinite(modelled)).any():
        first = int(undefined.argmax())
        raise InputError(
            f"{selection.scale.name}({name}) is undefined for {column.text_of(y[first])} on "
            f"{table.places.of(positions[first])}{rows_in_all(undefined.sum())}. Use log1p or sqrt for zeros.",
            "undefined",
            term=f"{selection.scale.name}({name})",
            place=table.places.of(positions[first]),
            control="formula",
        )
    check_magnitude(f'The target "{name}"', float(y.min()), float(y.max()), TARGET_LIMIT)
    return _numbers(selection, describe(column, y), positions), modelled


def share_ceiling(target: Feature) -> float:
    """Return 1 for shares and 100 for percentages."""
    return 1.0 if target.high <= 1 and target.column.unit != "%" else 100.0


def _numbers(selection: ColumnRoles, target: Feature, positions: Indices) -> Response:
    """Return a numeric response, refusing values that its kind cannot have. Counts were checked earlier."""
    settings = selection.settings
    kind, family = settings.response or "continuous", settings.family_name or "gaussian"
    if kind == "continuous":
        return Response(kind=kind, family=family, target=target)
    if selection.scale:
        raise InputError(
            f'The {family} family has its own link, so "{target.name}" cannot be inside a function.', "plain-target"
        )
    ceiling = {"successes": 1.0, "share": share_ceiling(target)}.get(kind, math.inf)
    values = target.column.values.take(positions)
    is_scale_clear = ceiling == 1 or target.column.unit == "%" or np.mean(values > 1) >= _FEWEST_ABOVE_ONE
    for is_wrong, fault in (
        (values < 0, "is negative"),
        ((values == 0) & (kind == "positive"), "is zero, which --family quasipoisson allows,"),
        ((values > 100) & (kind == "share"), "is above 100, and so is neither a share nor a percentage,"),
        (
            (values > 1) & (kind == "share" and not is_scale_clear),
            "looks like a share, as it has no % sign, but is above 1",
        ),
    ):
        if is_wrong.any():
            place, count = selection.table.places.of(positions[is_wrong.argmax()]), int(is_wrong.sum())
            raise InputError(
                f'The {family} family does not fit "{target.name}": it {fault} on {place}{rows_in_all(count)}.',
                "family-misfit",
                name=target.name,
                place=place,
                count=count,
                control="family",
            )
    return Response(kind=kind, family=family, target=target, bounds=(0.0, ceiling))


def _classes(selection: ColumnRoles, column: Column, positions: Indices, folds: int) -> tuple[Response, Vector]:
    settings, name = selection.settings, column.name
    codes = column.values.take(positions).astype(np.int64)
    if (count := np.count_nonzero(np.bincount(codes))) > MAX_CLASSES:
        raise InputError(
            f'The target "{name}" has {count:,} classes; the limit is {MAX_CLASSES}.',
            "many-classes",
            name=name,
            count=count,
            limit=MAX_CLASSES,
        )
    if settings.response == "ordinal":
        _check_ordered(selection, column, int(count))
    if selection.scale or settings.weights:
        option = "--weights" if settings.weights else "A function of the target"
        raise InputError(
            f'{option} applies to numbers, and "{name}" is read as classes. See --task.',
            "target-is-classes",
            name=name,
            option="weights" if settings.weights else "formula",
        )
    target = describe(column, codes, selection.references.get(name))
    assert target.codes is not None and target.counts is not None
    classes = [column.text_of(code) for code in target.codes]
    # Ordered classes share their slopes, so a rare one need not be in every fold.
    is_enough = settings.response == "ordinal" and target.counts.sum() - target.counts.max() >= 2 * folds
    if (fewest := int(target.counts.min())) < folds and not is_enough:
        way_out = f"use --folds {fewest}, " if fewest >= 3 else ""
        as_numbers = " If its values are amounts, add --task regression." if column.nominal else ""
        raise TooFewRowsError(
            f'Class "{classes[target.counts.argmin()]}" of "{name}" has only {fewest} usable '
            f"row{'s' * (fewest > 1)}, too few for {settings.folds} folds. Merge it with another class, "
            f"{way_out}or leave it out with --na-value.{as_numbers}",
            "rare-class",
            name=name,
            level=classes[target.counts.argmin()],
            count=fewest,
            folds=settings.folds,
        )
    position = np.zeros(codes.max() + 1, np.int64)
    position[target.codes] = np.arange(len(classes))
    kind: ResponseKind
    if settings.response == "ordinal":
        # The event is the cut point that splits the cases most evenly.
        below = np.cumsum(target.counts)[:-1] / target.counts.sum()
        event, kind, family = int(np.abs(below - 0.5).argmin()) + 1, settings.response, settings.family or ""
    else:
        event = len(classes) - 1
        kind, family = ("binary", "binomial") if len(classes) == 2 else ("nominal", "multinomial")
    return ClassResponse(kind=kind, family=family, target=target, classes=classes, event=event), position[codes]


def _check_ordered(selection: ColumnRoles, column: Column, n_classes: int) -> None:
    name, settings = column.name, selection.settings
    if n_classes < 3:
        raise InputError(
            f'An ordinal model needs three levels or more, and "{name}" has two. Use --family binomial.',
            "not-for-target",
            name=name,
        )
    if name in selection.references:
        raise InputError(
            f'"{name}" is ordered, so it has no baseline to choose. Use --order in place of --reference.',
            "clash",
            option="reference",
            other_option="order",
        )
    if not settings.intercept or (selection.formula and not selection.formula.intercept):
        raise InputError(
            "The thresholds of an ordinal model are its intercepts, so it cannot go without.",
            "needs",
            option="family",
            other_option="intercept",
            control="intercept",
        )
    if not column.ordered:
        levels = ",".join(level[:30] for level in column.level_names[:12])
        raise InputError(
            f'The order of "{name}" is not known. List its levels from the lowest in --order: "{levels}".',
            "unknown-order",
            name=name,
        )
