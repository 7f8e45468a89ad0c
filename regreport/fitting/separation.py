"""Names the features and levels that separate the classes."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.linalg import null_space

from regreport.data.chunks import Chunks
from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.data.study import Study
from regreport.fitting.pilot import pilot_rows
from regreport.runtime.arrays import Indices, Mask, Matrix
from regreport.solvers.logistic import curvature
from regreport.solvers.products import Operand, as_array, columns_of
from regreport.solvers.separation import MARGIN, margins_of, separating_direction
from regreport.solvers.summary import triangle

_MOST_PRUNED = 12
_MOST_MISPLACED = 100
# This rank tolerance lies between rounding error and the least that a term keeps if it is not aliased.
NO_ROWS = 1e-10


@dataclass(frozen=True, kw_only=True)
class Separation:
    features: list[str]
    # Levels in which some class never occurs, as terms.
    levels: list[str]
    # The class that stands apart most clearly.
    separated_class: str
    # Features that determine every row's class on their own.
    perfect_predictors: list[str]
    # The features that separate other than through one of their own levels.
    beyond_levels: list[str]
    # How many cases of the classes that those features rule out would be expected there at the overall class shares.
    expected: float


def separation_in(chunks: Chunks, design: Design) -> tuple[Separation | None, Rows]:
    """Return the separation, or None if there is none, and the rows that decided it."""
    study = chunks.study
    # A direction that separated all rows would separate any that span the design.
    if (pilot := pilot_rows(study, design)) and not _direction(study, design, pilot):
        return None, pilot
    rows = _deciding_rows(chunks, design)
    return _find_separation(study, design, rows), rows


def _direction(study: Study, design: Design, rows: Rows) -> tuple[Matrix, Mask] | None:
    return separating_direction(design.operand(rows), rows.y, len(study.classes))


def _deciding_rows(chunks: Chunks, design: Design) -> Rows:
    """Return rows that are separated if and only if the study is: all rows, or a sample plus counterexamples."""
    study = chunks.study
    if len(study) <= study.memory_rows:
        return study.in_memory
    index = np.union1d(study.subsample.index, _extreme_rows(study))
    while True:
        rows = study.take(index)
        if (found := _direction(study, design, rows)) is None:
            return rows
        wrong = np.concatenate(list(chunks.map(partial(_misplaced, design, found[0]), len(design))))
        if not len(wrong := np.setdiff1d(wrong, index)):
            return rows
        index = np.union1d(index, wrong)


def _extreme_rows(study: Study) -> Indices:
    """Return, for each class, a row at each extreme of every numeric feature and a row of every level that it has."""
    found = []
    members = [np.flatnonzero(study.y == k) for k in range(len(study.classes))]
    for name, feature in study.features.items():
        values = study.values_of(name)
        for index in members:
            own = values[index]
            chosen = np.unique(own, return_index=True)[1] if feature.is_category else [own.argmin(), own.argmax()]
            found.append(index[chosen])
    return np.concatenate(found)


def _misplaced(design: Design, direction: Matrix, rows: Rows) -> Indices:
    """Return the rows that lie furthest on the wrong side of a direction."""
    margins = margins_of(direction, design.operand(rows), rows.y).min(0)
    worst = np.argsort(margins)[:_MOST_MISPLACED]
    return rows.index[worst[margins[worst] < -MARGIN / 10]]


def _find_separation(study: Study, design: Design, rows: Rows) -> Separation | None:
    Z, y, n_classes = design.operand(rows), rows.y, len(study.classes)
    found = separating_direction(Z, y, n_classes)
    if found is None:
        return None
    _, ruled_out = found
    levels, culprits, perfect_predictors = [], [], []
    for name in design.columns_of:
        feature, values = study.features[name], rows.column(name)
        if feature.is_category:
            cells = np.bincount(values.astype(int) * n_classes + y, minlength=len(feature.column.levels) * n_classes)
            occurs = cells.reshape(-1, n_classes) > 0
            lacking = [atom.label for atom in feature.atoms if 0 < occurs[atom.level].sum() < n_classes]
            levels += lacking
            culprits += [name] * bool(lacking)
            perfect_predictors += [name] * bool((occurs.sum(1) <= 1).all())
        else:
            spans = sorted((values[y == k].min(), values[y == k].max()) for k in np.unique(y))
            tops = np.maximum.accumulate([high for _, high in spans])[:-1]
            bottoms = np.array([low for low, _ in spans[1:]])
            culprits += [name] * bool((tops <= bottoms).any())
            perfect_predictors += [name] * bool((tops < bottoms).all())

    def columns_within(names: list[str]) -> Indices:
        return np.flatnonzero([set(term.variables) <= set(names) for term in design.terms])

    def separate(names: list[str]) -> tuple[Matrix, Mask] | None:
        columns = columns_within(names)
        return separating_direction(columns_of(Z, columns), y, n_classes) if len(columns) > design.intercept else None

    others, joint = [name for name in design.columns_of if name not in culprits], []
    if by_others := separate(others) if culprits else found:
        used = columns_within(others)[np.abs(by_others[0]).max(0) > 1e-6]
        joint = [name for name in others if np.isin(design.columns_of[name], used).any()]
        for name in joint[::-1] if len(joint) <= _MOST_PRUNED else []:
            rest = [other for other in joint if other != name]
            joint = rest if separate(rest) else joint
    numbers = [name for name in culprits if not study.features[name].is_category and study.features[name].distinct > 2]
    beyond_levels, expected = [*numbers, *joint], 0.0
    if by_those := separate(beyond_levels):
        expected = float(np.bincount(study.y, study.frequency) / study.cases @ by_those[1] @ rows.weights)
    apart = [
        (ruled_out[:, y == k].sum() + ruled_out[k].sum()) / ((y == k).sum() * (n_classes - 2) + len(y))
        for k in range(n_classes)
    ]
    return Separation(
        features=[*culprits, *joint],
        levels=levels,
        separated_class=study.classes[int(np.argmax(apart))],
        perfect_predictors=perfect_predictors,
        beyond_levels=beyond_levels,
        expected=expected,
    )


def _directions_among_classes(Z: Operand, y: Indices, n_classes: int) -> Matrix:
    """Return the directions in which the information vanishes once each row's impossible classes are ruled out."""
    found = separating_direction(Z, y, n_classes)
    possible = ~found[1] if found else np.ones((n_classes, len(y)), bool)
    sizes, directions = np.linalg.eigh(curvature(Z, (possible / possible.sum(0))[1:]))
    return directions[:, sizes < NO_ROWS * len(y)].T


def separated_directions(design: Design, rows: Rows, n_classes: int) -> Matrix:
    """Return the coefficient directions, one per row, that move only probabilities that separation takes to zero."""
    Z, y = design.operand(rows), rows.y
    if n_classes > 2:
        return _directions_among_classes(Z, y, n_classes)
    # One direction need not set apart every row that some direction does.
    while len(y) and (found := separating_direction(Z, y, 2)):
        overlapping = ~found[1].any(0)
        Z, y = Z[overlapping], y[overlapping]
    return null_space(triangle(as_array(Z)), rcond=NO_ROWS).T if len(y) else np.eye(len(design))
