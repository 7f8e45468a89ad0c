"""Error against the number of training rows."""

import numpy as np

from regreport.data.split import SLICES
from regreport.data.study import SUBSAMPLE_ROWS
from regreport.fitting.fitter import own_model_of
from regreport.fitting.structures.mixed_problem import NoMixedFitError
from regreport.prediction.models.base import NESTED_ROWS, Blocks, Curve, Model, Trainer, mean_loss
from regreport.prediction.predictors import Predictor
from regreport.prediction.predictors.linear import Linear
from regreport.runtime.arrays import Vector
from regreport.runtime.threads import THREADED_ROWS, in_threads
from regreport.spec.settings import BOOSTED, FLEXIBLE_MODELS

_FEWEST_ROWS = 8
_FEWEST_TO_ITERATE = 20
_MOST_CELLS_TO_ITERATE = 400_000
# Up to this many training rows, one fold says too little, and the additive model takes this many.
_NOISY_FOLD_ROWS, _ADDITIVE_FOLDS = 1000, 2


def learning_curve(trainer: Trainer, model: Model) -> Curve | None:
    """Return the learning curve over all folds (the last ones if fits are slow), or None with under three sizes."""
    study, split = trainer.study, trainer.study.split
    if not trainer.folds or model.fit is None:
        return None
    is_iterative = not isinstance(model.final, Linear)
    is_flexible = model.name in (*BOOSTED, *FLEXIBLE_MODELS) or (
        model.name == "additive" and split.n_train > _NOISY_FOLD_ROWS
    )
    is_large = len(study) > SUBSAMPLE_ROWS or len(study) * len(study.design) > _MOST_CELLS_TO_ITERATE
    is_slow = is_flexible or len(study.design) > 200 or (is_iterative and is_large)
    folds = trainer.folds[-1:] if is_slow or split.kind == "time" else trainer.folds
    folds = folds[-_ADDITIVE_FOLDS:] if model.name == "additive" else folds
    # An unpenalized fit to barely more rows than terms has an error without bound, which would flatten the rest.
    terms = len(getattr(model.final, "design", ())) if model.name in (own_model_of(study), "polynomial") else 0
    fewest = max(_FEWEST_TO_ITERATE if is_iterative else _FEWEST_ROWS, 1.5 * terms)

    def loss(predictor: Predictor, blocks: Blocks) -> float:
        if isinstance(predictor, Linear) and predictor.design is study.design:
            coef = predictor.coef - study.y_center * (np.arange(len(predictor.coef)) == 0)
            return float(trainer.summaries[blocks].squared_error(coef) / trainer.weight_of(blocks, trainer.summaries))
        rows = study.subsample.within(blocks)
        return mean_loss(predictor(rows), rows)

    # If no fold has its own tuning, the fits already scored serve as the curve's last point.
    has_last = is_iterative and (model.curve is None or split.n_train > NESTED_ROWS)
    fitted = dict(zip((fold.train for fold in trainer.folds), model.by_fold, strict=True)) if has_last else {}

    def losses(subsets: list[Blocks]) -> Vector:
        assert model.fit
        pairs = []
        for fold, blocks in zip(folds, subsets, strict=True):
            predictor = fitted.get(blocks) or model.fit(blocks)
            pairs.append((loss(predictor, blocks), loss(predictor, fold.held_out)))
        return np.mean(pairs, axis=0)

    by_size: dict[int, list[Blocks]] = {}
    for slices in range(1, SLICES + 1):
        subsets = [frozenset(block for block in fold.train if block % SLICES < slices) for fold in folds]
        size = round(float(np.mean([split.count(blocks) for blocks in subsets])))
        if size >= fewest:
            by_size.setdefault(size, subsets)
    if len(by_size) < 3:
        return None
    each_size = in_threads if is_iterative and len(study) in THREADED_ROWS else map
    try:
        train, held_out = np.array(list(each_size(losses, by_size.values()))).T
    except NoMixedFitError:
        # A few of the rows may be too few for the random effects.
        return None
    sampled = (model.fitted_on or split.n_train) / split.n_train
    return Curve(setting="rows", x=np.array(list(by_size)) * sampled, train=train, held_out=held_out)
