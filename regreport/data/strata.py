"""The training rows that scikit-learn's stratified `train_test_split` draws, without its second of imports."""

import math

import numpy as np

from regreport.runtime.arrays import Indices
from regreport.runtime.errors import InputError


def stratified_training(classes: Indices, share: float, seed: int) -> Indices:
    """In shuffled order. Each call on the generator must stay as it is, for the rows to stay the same."""
    members = [np.flatnonzero(classes == k) for k in np.flatnonzero(np.bincount(classes))]
    sizes, n_test = np.array([len(rows) for rows in members]), math.ceil(share * len(classes))
    n_train = len(classes) - n_test
    if sizes.min() < 2 or min(n_train, n_test) < len(sizes):
        raise InputError(f"--test-size {share:g} cannot give every class a row on both sides.")
    random = np.random.RandomState(seed)
    quotas = _apportioned(n_train, sizes, random)
    # The test rows are simply the rest, but apportioning them may move the generator on.
    _apportioned(n_test, sizes - quotas, random)
    drawn = [random.permutation(rows)[:quota] for rows, quota in zip(members, quotas, strict=True)]
    return random.permutation(np.concatenate(drawn))


def _apportioned(total: int, sizes: Indices, random: np.random.RandomState) -> Indices:
    """By largest remainders, with ties drawn by lot."""
    remainders, whole = np.modf(sizes / sizes.sum() * total)
    quotas = whole.astype(int)
    for remainder in np.unique(remainders)[::-1]:
        if (left := total - quotas.sum()) <= 0:
            break
        tied = np.flatnonzero(remainders == remainder)
        quotas[random.permutation(tied)[:left]] += 1
    return quotas
