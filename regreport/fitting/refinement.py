"""One step of iterative refinement, with the design and residuals in double-double arithmetic."""

from functools import partial, reduce

import numpy as np

from regreport.data.chunks import Chunks
from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.runtime.arrays import Matrix, Vector
from regreport.solvers import double_double as dd

# Double-double arithmetic makes many temporary arrays.
_TEMPORARIES = 20


def refine(chunks: Chunks, design: Design, coef: Vector, root: Matrix) -> tuple[Vector, float]:
    """Return the correction to `coef` (separately, as adding it would round it away), and the corrected RSS."""
    parts = list(chunks.map(partial(_normal_residual, design, coef), _TEMPORARIES * len(design)))
    high, low = dd.total((np.array([part[0] for part in parts]), np.array([part[1] for part in parts])))
    gradient, rss = (high + low)[:-1], (high + low)[-1]
    rotated = gradient @ root
    return root @ rotated, max(float(rss - rotated @ rotated), 0.0)


def _normal_residual(design: Design, coef: Vector, rows: Rows) -> tuple[Vector, Vector]:
    """Return ZᵀWr followed by rᵀWr, as the high and low parts of double-double numbers."""
    atoms = {}
    for atom, values in zip(design.atoms, design.atom_values(rows), strict=True):
        high, low = dd.exact_sum(values.astype(float), -design.centres[atom])
        atoms[atom] = (high / atom.spread, low / atom.spread)
    Z = np.ones((len(design) + 1, len(rows))), np.zeros((len(design) + 1, len(rows)))
    for position, term in enumerate(design.terms):
        factors = [atoms[atom] for atom, power in term.factors for _ in range(power)]
        if factors:
            Z[0][position], Z[1][position] = reduce(dd.multiply, factors)
    Z[0][-1] = rows.y
    residuals = dd.total(dd.multiply(Z, (np.append(-coef, 1)[:, None], 0.0)))
    Z[0][-1], Z[1][-1] = residuals
    products = dd.multiply(Z, dd.multiply(residuals, (rows.weights, 0.0)))
    return dd.total((products[0].T, products[1].T))
