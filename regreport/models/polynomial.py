"""Powers and pairwise products, up to the lowest degree that is not clearly worse than the best."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from regreport.arrays import Matrix
from regreport.data.split import Fold
from regreport.data.summaries import Summaries, summarise_blocks
from regreport.data.terms import plain_design, polynomial_design
from regreport.models import ols, penalized
from regreport.models.base import Bench, Blocks, Curve, Linear, Model, linear
from regreport.models.choice import simplest_adequate
from regreport.models.tally import Tally
from regreport.solvers.least_squares import least_squares

# Held-out error this far above the chosen degree's is overfitting worth showing.
_OVERFIT = 1.1


@dataclass(frozen=True, kw_only=True, eq=False)
class PolynomialDetails:
    terms: list[int]
    has_products: bool
    # Fitted on the training rows, one per degree.
    fits: list[Linear]
    # Ridge and lasso on the terms of the degree that overfits most, if one does.
    overfit_degree: int | None
    tamed: list[Model]


def build(name: str, bench: Bench) -> Model:
    study = bench.study
    base = plain_design(list(study.features.values()), study.design.intercept)
    if not bench.folds or not bench.estimable:
        return Model.absent(name, "too_few_rows" if bench.folds else "no_folds")
    design, sizes = polynomial_design(base, study.settings.max_degree, study.split.n_train)
    if len(sizes) == 1 and base.terms == study.design.terms:
        has_powers = study.settings.max_degree > 1 and any(atom.distinct > 2 for atom in base.atoms)
        return _straight(name, bench, "no_room" if has_powers else "no_powers")

    # Degrees that differ by the 1% that matters can be told apart on a sample.
    rows = study.glimpse[np.argsort(study.glimpse.block, kind="stable")]
    searched = Summaries(design, study.offset, summarise_blocks(design, study.offset, rows))
    Z, y = design.matrix(rows), rows.y - study.offset

    @cache
    def fits(blocks: Blocks) -> Matrix:
        solution = least_squares(searched[blocks])
        return np.column_stack([solution.coef(size) for size in sizes])

    def tally(folds: Sequence[Fold]) -> Tally:
        total = Tally()
        for fold in folds:
            held_out = np.flatnonzero(np.isin(rows.block, list(fold.held_out)))
            run = slice(held_out[0], held_out[-1] + 1)
            errors = np.abs(y[run] - (Z[run] @ fits(fold.train)).T)
            losses = [loss for error in errors for loss in (error**2, error)]
            total += Tally.of(np.array([np.ones(len(held_out)), *losses]) * rows[run].weights, rows[run].unit)
        return total

    def choose(folds: Sequence[Fold], lowest: int = 0) -> int:
        return simplest_adequate(tally(folds), range(1 + 2 * lowest, 2 * len(sizes), 2), float(y.var())) // 2

    @cache
    def summaries_of(position: int) -> Summaries:
        terms = design.select(range(sizes[position]))
        if terms.terms == study.design.terms:
            return bench.summaries
        return searched.leading(terms) if len(rows) == len(study) else Summaries.of(bench.chunks, terms)

    def at(blocks: Blocks, position: int) -> Linear:
        return linear(summaries_of(position), least_squares(summaries_of(position)[blocks]).coef())

    # Line or curve is the recommendation's question, asked on the folds; within them only the curve's degree is tuned.
    best = choose(bench.folds)
    inner = bench.tuned(lambda folds: choose(folds, lowest=1))[1] if best else [0] * len(bench.folds)
    totals = tally(bench.folds).totals
    trained = [fold.train for fold in bench.folds]
    curve = Curve(
        setting="degree",
        x=np.arange(1, len(sizes) + 1),
        train=sum(searched[b].squared_error(fits(b)) for b in trained)
        / np.sum([bench.weight_of(b, searched) for b in trained]),
        held_out=totals[1::2] / totals[0],
        chosen=best + 1,
    )
    overfits = best < len(sizes) - 1 and curve.held_out[-1] > _OVERFIT * curve.held_out[best] + 1e-12 * y.var()
    wanted = [each for each in ("ridge", "lasso") if overfits]
    details = PolynomialDetails(
        terms=[size - design.intercept for size in sizes],
        has_products=any(len(term.factors) > 1 for term in design.terms),
        fits=[linear(searched, coef) for coef in fits(bench.train).T],
        overfit_degree=len(sizes) if overfits else None,
        tamed=[penalized.build(each, bench, searched) for each in wanted],
    )
    return bench.model(
        name,
        lambda blocks: at(blocks, best),
        by_fold=[at(fold.train, position) for fold, position in zip(bench.folds, inner, strict=True)],
        params={"degree": best + 1},
        curve=curve,
        details=details,
        tuned_on=bench.sampled(rows),
    )


def _straight(name: str, bench: Bench, limit: str) -> Model:
    """No second degree exists, or there are too few rows for it: the model is OLS."""
    return replace(ols.build("ols", bench), name=name, params={"degree": 1, "limit": limit})
