"""The choice of features and products that get columns, when there is no room for all."""

from collections.abc import Sequence

import numpy as np

from regreport.runtime.arrays import Matrix, Vector
from regreport.solvers.additive.basis import Basis, Input, Kind, Margin, Product

MOST_FEATURES = 40
# All numeric features share these spline columns. If that leaves each too few, those that bend most are served first.
_SPLINE_COLUMNS, _FAVOURED, _FAVOURED_SPLINES, _FEWEST_SPLINES = 120, 5, 16, 2
_COLUMNS = {Kind.PRODUCT: 70, Kind.CURVED_PRODUCT: 48}
# A product's rank uses its score test to this power. A curved one costs more columns, so it must show more.
_WEIGHT_OF_TEST = {Kind.PRODUCT: 0.5, Kind.CURVED_PRODUCT: 1.0}
# A feature with no effect of its own counts as having this share of the largest, as it may still act in a product.
_LEAST_STRENGTH = 0.05


def strongest_features(values: Matrix, inputs: Sequence[Input], y: Vector) -> list[Input]:
    """Return the features that alone explain most of the target's ranks, by a parabola or by a mean for each level."""
    ranks = np.searchsorted(np.sort(y), y).astype(float)
    ranks -= ranks.mean()
    explained = np.zeros(len(values))
    powers = values - values.mean(1, keepdims=True)
    for _ in range(2):
        powers /= np.maximum(np.linalg.norm(powers, axis=1, keepdims=True), 1e-300)
        explained += (powers @ ranks) ** 2 - ranks.var()
        powers *= powers
        powers -= powers.mean(1, keepdims=True)
    for each in inputs:
        if each.is_category:
            codes = values[each.row].astype(np.intp)
            counts = np.bincount(codes)
            between = (np.bincount(codes, ranks) ** 2 / np.maximum(counts, 1)).sum()
            explained[each.row] = between - (np.count_nonzero(counts) - 1) * ranks.var()
    order = np.argsort(-explained[[each.row for each in inputs]], kind="stable")
    return [inputs[position] for position in np.sort(order[:MOST_FEATURES])]


def with_splines_shared(margins: Sequence[Margin], values: Matrix, y: Vector) -> list[Margin]:
    curved = [margin for margin in margins if Kind.CURVE in margin.kinds]
    counts = dict.fromkeys(curved, _SPLINE_COLUMNS // max(1, len(curved)))
    if len(curved) * _FAVOURED_SPLINES > _SPLINE_COLUMNS:
        left = (_SPLINE_COLUMNS - _FAVOURED * _FAVOURED_SPLINES) // (len(curved) - _FAVOURED)
        favoured = sorted(curved, key=lambda margin: -_bending(margin, values, y))[:_FAVOURED]
        counts = dict.fromkeys(curved, max(left, _FEWEST_SPLINES)) | dict.fromkeys(favoured, _FAVOURED_SPLINES)
    return [margin.with_splines(counts[margin]) if margin in counts else margin for margin in margins]


def _bending(margin: Margin, values: Matrix, y: Vector) -> float:
    """Return what a margin's splines explain of the target beyond its straight line, counting rougher ones less."""
    columns = margin.with_splines(_FAVOURED_SPLINES // 2).read(margin.axis.place(values[margin.source.row]))
    line, splines = columns[0], columns[1:]
    residuals = y - y.mean() - line * (line @ (y - y.mean())) / (line @ line)
    explained = (splines @ residuals) ** 2 / np.maximum(np.einsum("ij,ij->i", splines, splines), 1e-300)
    return float(explained @ np.arange(1, len(splines) + 1) ** -0.5)


def promising_products(basis: Basis, values: Matrix, strengths: Vector, residuals: Vector) -> list[Product]:
    """Choose products by the `strengths` of both features' curves, and a score test on their weighted `residuals`."""
    if len(basis.margins) < 2:
        return []
    places, starts = basis.places(values), basis.factor_starts
    factors = np.vstack([place.read(margin.factors) for margin, place in zip(basis.margins, places, strict=True)])
    scores = ((factors * residuals) @ factors.T) ** 2
    squares = factors * factors * np.abs(residuals)
    variances = squares @ squares.T
    bends = np.concatenate([margin.bends for margin in basis.margins])
    is_curved = bends[:, None] | bends
    relative = np.sqrt(strengths / max(strengths.max(), 1e-300) + _LEAST_STRENGTH)
    priors = np.outer(relative, relative)
    firsts, seconds = np.triu_indices(len(strengths), 1)

    def by_pair(cells: Matrix) -> Vector:
        return np.add.reduceat(np.add.reduceat(cells, starts[:-1], 0), starts[:-1], 1)[firsts, seconds]

    products = []
    for kind, cells in ((Kind.PRODUCT, ~is_curved), (Kind.CURVED_PRODUCT, is_curved)):
        tests = by_pair(scores * cells) / np.maximum(by_pair(variances * cells), 1e-300)
        ranks = priors[firsts, seconds] * (1 + tests) ** _WEIGHT_OF_TEST[kind]
        widths, columns_left = by_pair(cells.astype(int)).tolist(), _COLUMNS[kind]
        for pair in np.argsort(-ranks, kind="stable").tolist():
            if 0 < widths[pair] <= columns_left:
                columns_left -= widths[pair]
                a, b = int(firsts[pair]), int(seconds[pair])
                left, right = np.nonzero(cells[starts[a] : starts[a + 1], starts[b] : starts[b + 1]])
                products.append(
                    Product(
                        margins=(a, b), kind=kind, left=starts[a] + left, right=starts[b] + right, prior=priors[a, b]
                    )
                )
    return products
