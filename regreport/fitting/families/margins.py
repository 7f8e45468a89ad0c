"""Average marginal effects of a logistic fit, over all its rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from regreport.data.chunks import over_batches
from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.fitting.estimates import Contrasts
from regreport.fitting.families.logit import LogisticFit
from regreport.fitting.fit import Fit
from regreport.runtime.arrays import Matrix, Vector
from regreport.runtime.threads import in_threads
from regreport.solvers.links import softmax
from regreport.solvers.logistic import class_probabilities
from regreport.solvers.products import Operand

_MOST_EFFECTS = 40
# The step, in standard deviations, of the central difference that gives a term's derivative.
_DIFFERENCE_STEP = 1e-5


@dataclass(frozen=True)
class MarginalEffects:
    """The change in probability per unit or level, for each term and class (only the event, with two classes)."""

    terms: list[str]
    classes: list[str]
    effects: Contrasts


@dataclass(frozen=True, eq=False)
class _Terms:
    """Some of the design's columns, and a design in which they are at `places`."""

    columns: list[int]
    own: Design
    places: list[int]

    @classmethod
    def of(cls, design: Design, columns: list[int]) -> "_Terms":
        return cls(columns, *design.products([design.terms[column].factors for column in columns]))

    def at(self, rows: Rows, name: str, value: Vector | int | None) -> Matrix:
        if not self.columns:
            return np.empty((len(rows), 0))
        return self.own.matrix(rows.only(list(self.own.columns_of)).with_values({name: value}))[:, self.places]


@dataclass(frozen=True, eq=False)
class _Derivative:
    label: str
    name: str
    sd: float
    terms: _Terms

    @property
    def slope(self) -> float | None:
        """Return the constant derivative of the feature's only column if that is linear in it, or else None."""
        (atom, power), *others = self.terms.own.terms[self.terms.places[0]].factors
        is_plain = len(self.terms.columns) == 1 and not others and power == 1 and not atom.expression
        return 1 / atom.spread if is_plain else None


@dataclass(frozen=True, eq=False)
class _Steps:
    """The changes from a category's baseline level to each of some other levels."""

    labels: list[str]
    name: str
    # Maps each level, the baseline first, to the terms that are nonzero at it.
    levels: dict[int | None, _Terms]


_Move = _Derivative | _Steps


def marginal_effects(fit: Fit) -> MarginalEffects | None:
    """Return the average marginal effects, or None for a fit that is not logistic."""
    if not isinstance(fit, LogisticFit):
        return None
    study, moves = fit.study, _moves(fit)
    # For each move and class, `sums` holds the summed effect, its gradient in the coefficients, and the case count.
    of_batch = partial(_sums, fit.design, fit.coef.reshape(fit.blocks, -1), moves)
    sums = sum(over_batches(study, of_batch, 2 * fit.blocks * fit.design.operand_width, here=in_threads), np.zeros(1))
    first_shown = 1 if fit.blocks == 1 else 0
    means = np.concatenate(sums[:, first_shown:, :-1] / sums[:, first_shown:, -1:])
    classes = list(study.classes[first_shown:])
    labels = [label for move in moves for label in (move.labels if isinstance(move, _Steps) else [move.label])]
    terms = [label for label in labels for _ in classes]
    return MarginalEffects(terms, classes * len(labels), fit.contrasts(means[:, 1:], means[:, 0]))


def _moves(fit: LogisticFit) -> list[_Move]:
    design, moves, remaining = fit.design, list[_Move](), _MOST_EFFECTS
    for name in fit.strength:
        feature, columns = fit.study.features[name], design.columns_of[name]
        atoms = feature.atoms[: remaining + feature.is_category]
        if feature.is_category:
            with_atom = ([each for each in columns if atom in dict(design.terms[each].factors)] for atom in atoms)
            levels = {atom.level: _Terms.of(design, own) for atom, own in zip(atoms, with_atom, strict=True)}
            moves.append(_Steps([atom.label for atom in atoms[1:]], name, levels))
        else:
            moves.append(_Derivative(atoms[0].label, name, feature.sd, _Terms.of(design, columns)))
        if not (remaining := remaining - len(atoms) + feature.is_category):
            break
    return moves


def _sums(design: Design, W: Matrix, moves: list[_Move], rows: Rows) -> Matrix:
    Z, cases = design.operand(rows), rows.weights
    probabilities, found, by_class = class_probabilities(W, Z), [], None
    # Linear features can share the sums for a unit rise in each class's score, which they only rescale.
    if sum(isinstance(move, _Derivative) and move.slope is not None for move in moves) > len(W):
        by_class = np.array([_rise_sums(rise[:, None], Z, probabilities, cases)[0] for rise in np.eye(len(W))])
    for move in moves:
        if isinstance(move, _Steps):
            before, *later = _level_sums(move, design.columns_of[move.name], rows, Z, W)
            found += [np.column_stack([after - before, np.full(len(after), cases.sum())]) for after in later]
        elif by_class is not None and move.slope is not None:
            (column,) = move.terms.columns
            sums = np.tensordot(W[:, column], by_class, 1)
            sums[:, 1 + column :: Z.shape[1]] += by_class[:, :, 0].T
            found.append(np.column_stack([move.slope * sums, np.full(len(sums), cases.sum())]))
        else:
            found.append(_derivative_sums(move, rows, Z, W, probabilities))
    return np.array(found)


def _level_sums(move: _Steps, columns: list[int], rows: Rows, Z: Operand, W: Matrix) -> Iterator[Matrix]:
    """Set all rows to each level in turn, and yield each class's summed probability and its gradient."""
    is_other = ~np.isin(np.arange(Z.shape[1]), columns)
    others_scores = (W * is_other) @ Z.T
    for level, terms in move.levels.items():
        own = terms.at(rows, move.name, level)
        scores = others_scores + W[:, terms.columns] @ own.T
        probabilities, sums = softmax(np.vstack([np.zeros(len(Z)), scores])), []
        for k, probability in enumerate(probabilities * rows.weights):
            by_score = probability * (_is_class(k, probabilities) - probabilities[1:])
            gradient = by_score @ Z * is_other
            gradient[:, terms.columns] = by_score @ own
            sums.append([probability.sum(), *gradient.ravel()])
        yield np.array(sums)


def _derivative_sums(move: _Derivative, rows: Rows, Z: Operand, W: Matrix, probabilities: Matrix) -> Matrix:
    values, step, terms = rows.column(move.name), _DIFFERENCE_STEP * (move.sd or 1), move.terms
    slopes = (terms.at(rows, move.name, values + step) - terms.at(rows, move.name, values - step)) / (2 * step)
    # A finite-difference step can leave a function's domain, as below sqrt(0).
    defined = np.isfinite(slopes).all(1)
    slopes[~defined] = 0
    sums, by_score = _rise_sums(W[:, terms.columns] @ slopes.T, Z, probabilities, rows.weights)
    # The rises themselves depend on the feature's own coefficients.
    own = 1 + np.add.outer(np.arange(len(W)) * Z.shape[1], terms.columns)
    for class_sums, changes in zip(sums, by_score, strict=True):
        class_sums[own] += changes @ slopes
    return np.column_stack([sums, np.full(len(sums), rows.weights @ defined)])


def _rise_sums(rises: Matrix, Z: Operand, probabilities: Matrix, cases: Vector) -> tuple[Matrix, Iterator[Matrix]]:
    """Sum p (d - the probability-weighted mean of d): the change in a class's probability p as scores rise by d.

    Return each class's sum with its gradient at fixed d, and the derivatives of each row's p by each score.
    """
    excess = np.vstack([np.zeros(rises.shape[1]), rises]) - (probabilities[1:] * rises).sum(0)
    weighted, sums = probabilities * cases, []

    def by_score(k: int) -> Matrix:
        return weighted[k] * (_is_class(k, probabilities) - probabilities[1:])

    for k, probability in enumerate(weighted):
        gradient = (by_score(k) * excess[k] - probability * probabilities[1:] * excess[1:]) @ Z
        sums.append([probability @ excess[k], *gradient.ravel()])
    return np.array(sums), map(by_score, range(len(probabilities)))


def _is_class(k: int, probabilities: Matrix) -> Matrix:
    """Return an indicator of class `k`, as a column over the classes after the first."""
    return np.arange(1, len(probabilities))[:, None] == k
