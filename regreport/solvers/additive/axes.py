"""Where a feature's values fall in a table, and the tables that its curve is made of.

Every function of a number is a table of its values at the edges of equal cells, so a prediction costs one look-up.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.descriptive import skewness

CELLS = 64
# A feature that is more skewed than this has its cells on a logarithmic scale.
SKEWED = 1.0
# The origin of that scale lies one of these numbers of standard deviations below the lowest value.
_ORIGIN_DISTANCES = np.array([0.05, 0.2, 0.8])
# Cells reach this many times the spread of the middle 96% beyond it. Values further out count as outliers.
FENCE = 1.0
# Splines are spaced by this share on ranks and the rest on values, so that they can bend most where the rows are.
RANK_SHARE = 0.35
# The prior standard deviation of the k-th spline falls as k to this power.
DECAY = 1.5
_PLACING_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Place:
    """Each row's cell, and for a number how far along it the row lies."""

    cell: Indices
    share: Vector | None = None
    # A row outside the table lies this many cells beyond it.
    beyond: Vector | None = None

    def read(self, table: Matrix) -> Matrix:
        """Look up each row in `table`, whose last axis is the edges or levels. The result's last axis is the rows."""
        values = table.take(self.cell, axis=-1)
        if self.share is not None:
            steps = (table[..., 1:] - table[..., :-1]).take(self.cell, axis=-1)
            steps *= self.share
            values += steps
        return values


@dataclass(frozen=True, kw_only=True, eq=False)
class Grid:
    """Equal cells of a number, or of the logarithm of its distance from `origin`."""

    start: float
    step: float
    origin: float | None
    # A curve is extrapolated for this many cells beyond either end.
    reach: float

    @property
    def size(self) -> int:
        return CELLS + 1

    def position(self, x: Vector) -> Vector:
        """Return the position of each value, in cells from the start."""
        if self.origin is not None:
            x = np.log(np.maximum(x - self.origin, np.finfo(float).tiny))
        position = x - self.start
        position *= 1 / self.step
        return position

    def place(self, x: Vector) -> Place:
        position = self.position(x)
        # Unlike clip, fmin and fmax give a NaN a valid cell. It stays NaN in `beyond`.
        inside = np.fmin(np.fmax(position, 0), CELLS - 1e-9)
        cell = inside.astype(np.intp)
        position -= inside
        inside -= cell
        return Place(cell, inside, position.clip(-self.reach, self.reach, out=position))

    def check(self) -> None:
        if not (0 < self.step < np.inf and 0 <= self.reach < np.inf):
            raise ValueError("cells need a width and a reach")


@dataclass(frozen=True, kw_only=True, eq=False)
class Levels:
    """A cell for each of a category's codes below `count`, and a last one for any other."""

    count: int

    @property
    def size(self) -> int:
        return self.count + 1

    def place(self, x: Vector) -> Place:
        return Place(np.where((x >= 0) & (x < self.count), x, self.count).astype(np.intp))


Axis = Grid | Levels


def grid_of(x: Vector, reach: float) -> Grid:
    """Build a grid for `x`, which must vary. `reach` is a share of its range. The grid stores none of the values."""
    ordered = np.sort(x)
    if len(x) > _PLACING_ROWS:
        ordered = ordered[np.linspace(0, len(x) - 1, _PLACING_ROWS).round().astype(int)]
    origin = None
    fenced = _fenced(ordered, 10 * FENCE)
    if ((fenced > fenced[0]) & (fenced < fenced[-1])).any() and skewness(fenced) > SKEWED:
        origins = fenced[0] - _ORIGIN_DISTANCES * fenced.std()
        origin = float(origins[np.abs(skewness(np.log(fenced - origins[:, None]))).argmin()])
        ordered = np.log(fenced - origin)
    fenced = _fenced(ordered, FENCE)
    margin = fenced.std() / 100
    start, end = fenced[0] - margin, fenced[-1] + margin
    return Grid(start=float(start), step=float(end - start) / CELLS, origin=origin, reach=reach * CELLS)


def _fenced(ordered: Vector, spreads: float) -> Vector:
    tail = max(1, len(ordered) // 50)
    low, high = ordered[tail], ordered[-1 - tail]
    if high <= low:
        return ordered
    return ordered.clip(low - spreads * (high - low), high + spreads * (high - low))


@cache
def _spline_modes() -> Matrix:
    """Return the eigenvectors of the second-difference penalty, smoothest first and without the linear ones."""
    differences = np.diff(np.eye(CELLS + 1), 2, axis=0)
    modes = np.linalg.eigh(differences.T @ differences)[1].T[2:]
    return modes * np.sign(modes[:, :1]) * np.sqrt(CELLS + 1)


def spline_tables(shares: Vector, count: int) -> Matrix:
    """Return a rising function and `count` splines of it, scaled by their priors. `shares` are row shares by edge."""
    near = np.convolve(np.pad(shares, 4, mode="symmetric"), np.array([1, 2, 3, 4, 5, 4, 3, 2, 1]), mode="valid")
    ranks = np.concatenate([[0], np.cumsum(near[1:] + near[:-1])])
    spaced = RANK_SHARE * CELLS * ranks / ranks[-1] + (1 - RANK_SHARE) * np.arange(CELLS + 1)
    cell = np.minimum(spaced.astype(np.intp), CELLS - 1)
    splines = Place(cell, spaced - cell).read(_spline_modes()[:count]) / np.arange(2, count + 2)[:, None] ** DECAY
    return np.vstack([(spaced / CELLS - 0.5) * np.sqrt(12), splines])
