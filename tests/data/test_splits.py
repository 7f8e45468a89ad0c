import numpy as np
import pytest
from sklearn.model_selection import train_test_split

from regreport.data.split import split_rows, stratified_training
from regreport.spec.settings import Settings


def parts(split):
    def rows(blocks):
        return np.flatnonzero(np.isin(split.block, list(blocks)))

    pairs = [(fold.train, fold.held_out) for fold in split.folds] + [(split.train, split.everything - split.train)]
    return [(rows(train), rows(held_out)) for train, held_out in pairs]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("stratified", [False, True])
def test_the_test_rows_are_scikit_learns(seed, stratified):
    n, share = 101 + 37 * seed, 0.1 + seed / 10
    classes = np.arange(n) % 7 // 3 if stratified else None
    y = np.arange(n) if classes is None else classes
    *folds, (_, test) = parts(split_rows(Settings(seed=seed, test_size=share), y, classes is not None, None, None))
    assert set(test) == set(train_test_split(np.arange(n), test_size=share, random_state=seed, stratify=classes)[1])
    assert sorted([*test, *np.concatenate([held_out for _, held_out in folds])]) == list(range(n))


@pytest.mark.parametrize("seed", range(5))
def test_groups_stay_whole_and_time_runs_forward(seed):
    labels = np.unique(np.random.default_rng(seed).integers(3 + 10 * seed, size=200), return_inverse=True)[1]
    for train, held_out in parts(split_rows(Settings(seed=seed), np.arange(200), False, labels, None)):
        assert len(held_out) and not set(labels[train]) & set(labels[held_out])
    for train, held_out in parts(split_rows(Settings(seed=seed), np.arange(200), False, None, labels * 1.0)):
        assert labels[train].max() < labels[held_out].min()


@pytest.mark.parametrize(("rows", "folds", "tested"), [(5, 0, 0), (6, 3, 0), (49, 5, 0), (50, 5, 10)])
def test_splits_shrink_to_fit_the_rows(rows, folds, tested):
    split = split_rows(Settings(), np.arange(rows), False, None, None)
    assert (len(split.folds), split.n_test) == (folds, tested)


def test_stratified_rows_are_those_of_scikit_learn():
    random = np.random.default_rng(0)
    for seed in range(200):
        # Few distinct sizes, so that remainders often tie.
        sizes = random.choice([7, 14, 15, 49], random.integers(2, 7))
        classes = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
        share = random.choice([0.2, 0.25, 0.5, 0.7])
        expected = train_test_split(np.arange(len(classes)), test_size=share, random_state=seed, stratify=classes)[0]
        assert stratified_training(classes, share, seed).tolist() == expected.tolist()
