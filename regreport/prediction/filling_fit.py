"""Fitting, on the training rows, the copula that fills in the missing values of new rows."""

from collections.abc import Sequence

import numpy as np
from scipy import special

from regreport.prediction.filling import Filler, Margin
from regreport.runtime.arrays import Matrix, Vector

_MOST_JOINT = 128
_MOST_BINS = 100
# The saved model holds the means of bins, and so reveals no row's own value.
_ROWS_PER_BIN = 5
# A numeric input with at most this many distinct values is treated as discrete, and never interpolated.
_FEW_VALUES = 12


def fit_filler(values: Matrix, y: Vector, orders: Sequence[Vector | None]) -> Filler:
    """Fit the copula to `values`, inputs by rows. A category's levels are ranked by their means of its `orders`."""
    margins = tuple(
        _of_number(row) if order is None else _of_category(row, order)
        for row, order in zip(values, orders, strict=True)
    )
    scores = np.array([margin.score_of(row) for margin, row in zip(margins, values, strict=True)])
    sds = np.array([margin.sd for margin in margins])
    strength = np.abs(scores @ (y - y.mean())) / sds
    joint = np.sort(np.argsort(-strength, kind="stable")[:_MOST_JOINT])
    covariance = scores[joint] @ scores[joint].T / len(y)
    # Shrink the covariances: with many inputs per row, they seem more related than they will be in new rows.
    covariance *= len(y) / (len(y) + len(joint))
    np.fill_diagonal(covariance, np.maximum(sds[joint] ** 2, scores[joint].var(1)))
    return Filler(margins=margins, joint=joint, precision=np.linalg.inv(covariance))


def _of_number(values: Vector) -> Margin:
    distinct, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    middle_shares = (counts.cumsum() - counts / 2) / len(values)
    n_bins = np.clip(len(values) // _ROWS_PER_BIN, 2, _MOST_BINS)
    bins = np.unique((middle_shares * n_bins).astype(int), return_inverse=True)[1][which]
    sizes = np.bincount(bins)
    return _margin(np.bincount(bins, values) / sizes, sizes, is_discrete=len(distinct) <= _FEW_VALUES)


def _of_category(codes: Vector, order: Vector) -> Margin:
    """Rank the levels by their mean of `order`, so that levels with similar scores can stand in for each other."""
    distinct, which, counts = np.unique(codes, return_inverse=True, return_counts=True)
    ranked = np.argsort(np.bincount(which, order) / counts, kind="stable")
    return _margin(distinct[ranked], counts[ranked], is_discrete=True)


def _margin(values: Vector, counts: Vector, is_discrete: bool) -> Margin:
    """Score each value by the mean of a standard normal variable over the quantile range that the value covers."""
    edges = special.ndtri(np.append(0, counts.cumsum()) / counts.sum())
    shares = counts / counts.sum()
    scores = -np.diff(np.exp(-(edges**2) / 2)) / np.sqrt(2 * np.pi) / shares
    # A constant has an SD of zero, and any positive one will serve instead.
    sd = float(np.sqrt(shares @ scores**2)) or 1.0
    return Margin(values=values, scores=scores, sd=sd, is_discrete=is_discrete)
