"""How much each curve and product of an additive model matters."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from regreport.data.rows import Rows
from regreport.solvers.additive.fitted import AdditiveFit


@dataclass(frozen=True, eq=False)
class AdditiveDetails:
    """The standard deviation of what each adds over the rows, largest first. Classes pool their variances."""

    curves: dict[str, float]
    products: dict[tuple[str, str], float]


def details_of(features: Sequence[str], fits: Sequence[AdditiveFit], rows: Rows) -> AdditiveDetails:
    curves: dict[str, float] = {}
    products: dict[tuple[str, str], float] = {}
    for fit in fits:
        names = [features[shape.row] for shape in fit.shapes]
        places = [shape.axis.place(rows.column(name)) for shape, name in zip(fit.shapes, names, strict=True)]
        factors = [place.read(shape.factors) for shape, place in zip(fit.shapes, places, strict=True)]
        for name, shape, place in zip(names, fit.shapes, places, strict=True):
            curves[name] = curves.get(name, 0.0) + float(shape.at(place).var()) / len(fits)
        for first, second in combinations([at for at, own in enumerate(factors) if len(own)], 2):
            if (coef := fit.between(first, second)).any():
                added, pair = (factors[first] * (coef @ factors[second])).sum(0), (names[first], names[second])
                products[pair] = products.get(pair, 0.0) + float(added.var()) / len(fits)
    return AdditiveDetails(
        {name: float(np.sqrt(curves[name])) for name in sorted(curves, key=lambda name: -curves[name])},
        {pair: float(np.sqrt(products[pair])) for pair in sorted(products, key=lambda pair: -products[pair])},
    )
