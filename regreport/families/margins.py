"""Average marginal effects of a logistic fit, over all its rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from regreport.data.chunks import over_batches
from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.families.logit import LogisticFit, class_scores
from regreport.inference.estimates import Contrasts
from regreport.runtime.arrays import Matrix, Vector
from regreport.runtime.threads import in_threads
from regreport.solvers.links import probabilities
from regreport.solvers.logistic import class_chances

_MOST_EFFECTS = 40
# In standard deviations: the step of the central difference that gives a term's derivative.
_NUDGE = 1e-5


@dataclass(frozen=True)
class MarginalEffects:
    """One entry per term and class (only the event, of two): the change in probability per unit or level."""

    terms: list[str]
    classes: list[str]
    effects: Contrasts


@dataclass(frozen=True, eq=False)
class _Move:
    """A number's derivative, or the step from a category's baseline to `level`."""

    label: str
    name: str
    sd: float
    baseline: int | None
    level: int | None
    # The design's columns that depend on the feature, and a design in which they are at `places`.
    columns: list[int]
    own: Design
    places: list[int]

    @property
    def slope(self) -> float | None:
        """Of its one column, where that is the number itself."""
        (atom, power), *others = self.own.terms[self.places[0]].factors
        is_plain = len(self.columns) == 1 and not others and power == 1 and not atom.expression
        return 1 / atom.spread if is_plain and self.level is None else None

    def columns_at(self, rows: Rows, value: Vector | int | None) -> Matrix:
        changed = rows.only(list(self.own.columns_of)).with_values({self.name: value})
        return self.own.matrix(changed)[:, self.places]


def marginal_effects(fit: LogisticFit) -> MarginalEffects:
    study, moves = fit.study, _moves(fit)
    # By move and class: the summed effect, then its gradient in the coefficients, then the rows summed.
    of_batch = partial(_sums, fit.design, fit.coef.reshape(fit.blocks, -1), moves)
    sums = sum(over_batches(study, of_batch, 2 * len(fit.coef), here=in_threads), np.zeros(1))
    first_shown = 1 if fit.blocks == 1 else 0
    means = np.concatenate(sums[:, first_shown:, :-1] / sums[:, first_shown:, -1:])
    classes = list(study.classes[first_shown:])
    terms = [move.label for move in moves for _ in classes]
    return MarginalEffects(terms, classes * len(moves), fit.contrasts(means[:, 1:], means[:, 0]))


def _moves(fit: LogisticFit) -> list[_Move]:
    moves = []
    for name in list(fit.strength)[:_MOST_EFFECTS]:
        feature, columns = fit.study.features[name], fit.design.columns_of[name]
        own, places = fit.design.products([fit.design.terms[column].factors for column in columns])
        atoms = feature.atoms[1:] if feature.is_category else feature.atoms
        baseline = feature.atoms[0].level
        moves += [_Move(atom.label, name, feature.sd, baseline, atom.level, columns, own, places) for atom in atoms]
    return moves[:_MOST_EFFECTS]


def _sums(design: Design, W: Matrix, moves: list[_Move], rows: Rows) -> Matrix:
    Z = design.matrix(rows)
    scores, chances = class_scores(W, Z), class_chances(W, Z)
    cases = rows.weights
    found, by_class = [], None
    # Plain numbers only scale the sums for a rise of one in each class's score, which they then share.
    if sum(move.slope is not None for move in moves) > len(W):
        by_class = np.array([_rise_sums(rise[:, None], Z, chances, cases)[0] for rise in np.eye(len(W))])
    for move in moves:
        if by_class is not None and move.slope is not None:
            sums = np.tensordot(W[:, move.columns[0]], by_class, 1)
            sums[:, 1 + move.columns[0] :: Z.shape[1]] += by_class[:, :, 0].T
            found.append(np.column_stack([move.slope * sums, np.full(len(sums), cases.sum())]))
        elif move.level is None:
            found.append(_derivative_sums(move, rows, Z, W, chances))
        else:
            before, after = (
                _level_sums(move.columns, move.columns_at(rows, level) - Z[:, move.columns], Z, W, scores, cases)
                for level in (move.baseline, move.level)
            )
            found.append(np.column_stack([after - before, np.full(len(after), cases.sum())]))
    return np.array(found)


def _level_sums(columns: list[int], shift: Matrix, Z: Matrix, W: Matrix, scores: Matrix, cases: Vector) -> Matrix:
    """Each class's summed probability and its gradient, with `shift` added to these columns."""
    chances = probabilities(scores + np.vstack([np.zeros(len(Z)), W[:, columns] @ shift.T]))
    sums = []
    for k, chance in enumerate(chances * cases):
        by_score = chance * (_is_class(k, chances) - chances[1:])
        gradient = by_score @ Z
        gradient[:, columns] += by_score @ shift
        sums.append([chance.sum(), *gradient.ravel()])
    return np.array(sums)


def _derivative_sums(move: _Move, rows: Rows, Z: Matrix, W: Matrix, chances: Matrix) -> Matrix:
    values, nudge = rows.column(move.name), _NUDGE * (move.sd or 1)
    slopes = (move.columns_at(rows, values + nudge) - move.columns_at(rows, values - nudge)) / (2 * nudge)
    # A nudge can step outside a function's domain, as below sqrt(0).
    defined = np.isfinite(slopes).all(1)
    slopes[~defined] = 0
    sums, by_score = _rise_sums(W[:, move.columns] @ slopes.T, Z, chances, rows.weights)
    # The rises themselves depend on the feature's own coefficients.
    own = 1 + np.add.outer(np.arange(len(W)) * Z.shape[1], move.columns)
    for class_sums, changes in zip(sums, by_score, strict=True):
        class_sums[own] += changes @ slopes
    return np.column_stack([sums, np.full(len(sums), rows.weights @ defined)])


def _rise_sums(rises: Matrix, Z: Matrix, chances: Matrix, cases: Vector) -> tuple[Matrix, Iterator[Matrix]]:
    """With d the rises of the scores, class k's probability p changes by p (d - the chance-weighted mean of d).

    For each class: the sum of that, and its gradient while d is held; and how each row's p moves with each score.
    """
    excess = np.vstack([np.zeros(rises.shape[1]), rises]) - (chances[1:] * rises).sum(0)
    weighted, sums = chances * cases, []

    def by_score(k: int) -> Matrix:
        return weighted[k] * (_is_class(k, chances) - chances[1:])

    for k, chance in enumerate(weighted):
        gradient = (by_score(k) * excess[k] - chance * chances[1:] * excess[1:]) @ Z
        sums.append([chance @ excess[k], *gradient.ravel()])
    return np.array(sums), map(by_score, range(len(chances)))


def _is_class(k: int, chances: Matrix) -> Matrix:
    """A column over the classes after the first."""
    return np.arange(1, len(chances))[:, None] == k
