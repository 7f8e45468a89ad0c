"""Powers and pairwise products, up to the lowest degree that is not clearly worse than the best."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

import numpy as np

from regreport.data.design import Design
from regreport.data.split import Fold
from regreport.data.summaries import Summaries, summarise_blocks
from regreport.data.terms import MAX_POLYNOMIAL_TERMS, plain_design, polynomial_design
from regreport.prediction.models import ols, penalized
from regreport.prediction.models.base import Blocks, Curve, Model, Trainer, linear
from regreport.prediction.moments import Moments
from regreport.prediction.predictors.linear import Linear
from regreport.prediction.recommendation import simplest_adequate
from regreport.runtime.arrays import Matrix
from regreport.solvers.labels import is_among
from regreport.solvers.least_squares import least_squares
from regreport.solvers.summary import Summary
from regreport.spec.purpose import DEFAULT_MAX_DEGREE

Limit = Literal["rows", "terms", "values", "rounding"]

# Held-out error this far above the chosen degree's is overfitting worth showing.
_OVERFIT = 1.1


@dataclass(frozen=True, kw_only=True, eq=False)
class PolynomialDetails:
    terms: list[int]
    has_products: bool
    limit: Limit | None
    # One fit per degree, on the training rows.
    fits: list[Linear]
    # Ridge and lasso on the terms of the degree that overfits most, if one does.
    overfit_degree: int | None
    tamed: list[Model]


def build(name: str, trainer: Trainer) -> Model:
    study = trainer.study
    base = plain_design(list(study.features.values()), study.design.intercept)
    if not trainer.folds or not trainer.estimable:
        return Model.absent(name, "too_few_rows" if trainer.folds else "no_folds")
    most_terms = _most_terms(trainer)
    design, sizes = polynomial_design(base, study.settings.max_degree, most_terms)
    if len(sizes) == 1 and base.terms == study.design.terms:
        has_powers = study.settings.max_degree > 1 and any(atom.distinct > 2 for atom in base.atoms)
        return _straight(name, trainer, "no_room" if has_powers else "no_powers")

    # Degrees that differ by the 1% that matters can be told apart on a sample.
    rows = study.subsample[np.argsort(study.subsample.block, kind="stable")]
    # A block has few more rows than there are terms, so they are reduced only once a fold's are together.
    searched = Summaries(design, study.y_center, summarise_blocks(design, study.y_center, rows, Summary.unreduced))
    Z, y = design.matrix(rows), rows.y - study.y_center

    @cache
    def fits(blocks: Blocks) -> Matrix:
        solution = least_squares(searched[blocks])
        return np.column_stack([solution.coef(size) for size in sizes])

    def moments(folds: Sequence[Fold]) -> Moments:
        total = Moments()
        for fold in folds:
            held_out = np.flatnonzero(is_among(rows.block, fold.held_out))
            run = slice(held_out[0], held_out[-1] + 1)
            errors = np.abs(y[run] - (Z[run] @ fits(fold.train)).T)
            losses = [loss for error in errors for loss in (error**2, error)]
            total += Moments.of(np.array([np.ones(len(held_out)), *losses]) * rows[run].weights, rows[run].unit)
        return total

    def choose(folds: Sequence[Fold], lowest: int = 0) -> int:
        return simplest_adequate(moments(folds), range(1 + 2 * lowest, 2 * len(sizes), 2), float(y.var())) // 2

    @cache
    def summaries_of(position: int) -> Summaries:
        terms = design.select(range(sizes[position]))
        if terms.terms == study.design.terms:
            return trainer.summaries
        return searched.of_part(terms) if len(rows) == len(study) else Summaries.of(trainer.chunks, terms)

    def at(blocks: Blocks, position: int) -> Linear:
        return trainer.least_squares(blocks, summaries_of(position))

    # The folds decide between line and curve, as for the recommendation; nested folds tune only the curve's degree.
    best = choose(trainer.folds)
    inner = trainer.tuned(lambda folds: choose(folds, lowest=1))[1] if best else [0] * len(trainer.folds)
    totals = moments(trainer.folds).totals
    trained = [fold.train for fold in trainer.folds]
    curve = Curve(
        setting="degree",
        x=np.arange(1, len(sizes) + 1),
        train=sum(searched[b].squared_error(fits(b)) for b in trained)
        / np.sum([trainer.weight_of(b, searched) for b in trained]),
        held_out=totals[1::2] / totals[0],
        chosen=best + 1,
    )
    overfits = best < len(sizes) - 1 and curve.held_out[-1] > _OVERFIT * curve.held_out[best] + 1e-12 * y.var()
    wanted = [each for each in ("ridge", "lasso") if overfits]
    limit = _limit(base, len(sizes), most_terms) if len(sizes) < study.settings.max_degree else None
    if len(sizes) > 2 and not fits(trainer.train)[sizes[1] :, -1].all():
        # Least squares gives zero to a power that it cannot tell from the lower ones.
        limit = limit or "rounding"
    details = PolynomialDetails(
        terms=[size - design.intercept for size in sizes],
        has_products=any(len(term.factors) > 1 for term in design.terms),
        limit=limit,
        fits=[linear(searched, coef) for coef in fits(trainer.train).T],
        overfit_degree=len(sizes) if overfits else None,
        tamed=[penalized.build(each, trainer, searched) for each in wanted],
    )
    return trainer.model(
        name,
        lambda blocks: at(blocks, best),
        by_fold=[at(fold.train, position) for fold, position in zip(trainer.folds, inner, strict=True)],
        params={"degree": best + 1},
        curve=curve,
        details=details,
        tuned_on=trainer.sampled(rows),
    )


def _most_terms(trainer: Trainer) -> int:
    """Allow a term for every three rows. A degree above the default asks to see overfitting, and gets all that fit."""
    split = trainer.study.split
    if trainer.study.settings.max_degree <= DEFAULT_MAX_DEGREE:
        return split.n_train // 3
    return int(min(split.count(fold.train) for fold in trainer.folds)) - 1


def _limit(base: Design, degree: int, most_terms: int) -> Limit:
    """Say what ruled out the degree after this one."""
    if all(atom.distinct <= degree + 1 for atom in base.atoms):
        return "values"
    return "rows" if most_terms < MAX_POLYNOMIAL_TERMS else "terms"


def _straight(name: str, trainer: Trainer, limit: str) -> Model:
    """Return OLS under this name, for when no second degree exists or there are too few rows for it."""
    return replace(ols.build("ols", trainer), name=name, params={"degree": 1, "limit": limit})
