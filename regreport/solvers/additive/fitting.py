"""The fit of an additive model, which is tuned on a few thousand rows and then fitted to all."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.additive.basis import INDICATOR, Basis, Input, Kind, margins_of
from regreport.solvers.additive.evidence import Ridge, gram_of, ridge
from regreport.solvers.additive.fitted import AdditiveFit, Shape
from regreport.solvers.additive.responses import Response
from regreport.solvers.additive.screening import with_splines_shared
from regreport.solvers.additive.tuning import Folds, tune

_BATCH_ROWS = 2000
_NEWTON_STEPS = 2
_BACKFITS = 3


def fit_additive(
    values: Matrix, inputs: Sequence[Input], responses: Sequence[Response], tuning: Indices, folds: Folds | None
) -> AdditiveFit:
    """Fit `values` (features by rows) on the best scale among `responses`. `folds` split the `tuning` rows."""
    curves = Basis(with_splines_shared(margins_of(values, inputs), values[:, tuning], responses[0].start[tuning]))
    sampled = [replace(each, y=each.y[tuning], weights=each.weights[tuning]) for each in responses]
    tuned = tune(curves, values[:, tuning], sampled, folds)
    response = responses[sampled.index(tuned.response)]

    needed = tuned.needed_groups()
    kept = np.append(True, needed[tuned.columns.basis.group_of])
    basis, penalties = tuned.columns.basis.keeping(needed), tuned.penalties[kept]
    if len(tuning) == len(response.y):
        fit = ridge(tuned.gram[np.ix_(kept, kept)], (tuned.columns.matrix @ (tuned.weights * tuned.z))[kept], penalties)
    else:
        if folds:
            # More rows of the same groups or periods are no reason to trust the curves more.
            penalties = penalties * len(response.y) / len(tuning)
        coef = tuned.fit.coef[kept]
        coef[0] += tuned.response.centre - response.centre
        fit = _refitted(basis, values, response, coef, penalties)

    model = _tabulated(basis, fit.coef, response)
    for _ in range(_BACKFITS):
        model = _with_rare_levels(model, basis, values, response, penalties)
    if response.scale not in ("root", "log"):
        return model
    # Residuals of new rows are larger than those of the fit.
    inflation = len(response.y) / max(len(response.y) - fit.effective_df.sum(), 1)
    return replace(model, smearing=response.smearing((response.start - _scores(model, values, response)) * inflation))


def _scores(model: AdditiveFit, values: Matrix, response: Response) -> Vector:
    return (model.total(list(values)) - response.centre) / response.spread


def _refitted(basis: Basis, values: Matrix, response: Response, coef: Vector, penalties: Vector) -> Ridge:
    """Refit on all rows, starting from the tuning rows' `coef`, which matters only under a link."""
    for _ in range(_NEWTON_STEPS if response.is_linked else 1):
        scores = _scores(_tabulated(basis, coef, response), values, response) if response.is_linked else response.start
        z, weights = response.working(scores)
        gram, moments = np.zeros((len(coef), len(coef))), np.zeros(len(coef))
        for start in range(0, len(z), _BATCH_ROWS):
            batch = slice(start, start + _BATCH_ROWS)
            matrix = basis.matrix(values[:, batch])
            gram += gram_of(matrix, weights[batch])
            moments += matrix @ (weights[batch] * z[batch])
        fit = ridge(gram, moments, penalties)
        coef = fit.coef
    return fit


def _tabulated(basis: Basis, coef: Vector, response: Response) -> AdditiveFit:
    coef = response.spread * coef
    products, start = np.zeros((basis.factor_starts[-1],) * 2), basis.starts[-1]
    for each in basis.products:
        products[each.left, each.right] = each.prior * coef[start : start + len(each.left)]
        start += len(each.left)
    is_used = np.asarray((products + products.T).any(0))
    shapes = []
    for position, margin in enumerate(basis.margins):
        own, is_number = coef[slice(*basis.starts[position : position + 2])], not margin.source.is_category
        shape = Shape(
            row=margin.source.row,
            axis=margin.axis,
            curve=own @ margin.columns,
            slope=float(own[0] * margin.slope) if is_number else 0.0,
            is_straight=is_number and Kind.CURVE not in margin.kinds,
            factors=margin.factors[is_used[slice(*basis.factor_starts[position : position + 2])]],
        )
        shapes.append(shape)
    return AdditiveFit(
        scale=response.scale,
        intercept=float(response.centre + coef[0]),
        shapes=tuple(shapes),
        products=products[np.ix_(is_used, is_used)],
        low=float(response.bounds[0]),
        high=float(response.bounds[1]),
        smearing=0.0,
    )


def _with_rare_levels(
    model: AdditiveFit, basis: Basis, values: Matrix, response: Response, penalties: Vector
) -> AdditiveFit:
    """Give each level without a column its mean partial residual, shrunk by the penalty of those that have one."""
    for position, margin in enumerate(basis.margins):
        if margin.rare is None:
            continue
        shape, scores = model.shapes[position], _scores(model, values, response)
        z, weights = response.working(scores)
        codes, size = values[shape.row].astype(np.intp), len(shape.curve)
        penalty = penalties[basis.starts[position]] / INDICATOR**2
        # The last cell is for unseen levels, which the prior alone decides.
        so_far = (shape.curve - shape.curve[-1]) / response.spread
        gradient = np.bincount(codes, weights * (z - scores), size) - penalty * so_far
        steps = margin.rare * gradient / (np.bincount(codes, weights, size) + penalty)
        shapes = list(model.shapes)
        shapes[position] = replace(shape, curve=shape.curve + response.spread * steps)
        model = replace(model, shapes=tuple(shapes))
    return model
