"""Error against the number of training rows."""

import numpy as np

from regreport.data.split import SLICES
from regreport.data.study import SUBSAMPLE_ROWS
from regreport.prediction.models.base import Blocks, Curve, Linear, Model, Predictor, Trainer, mean_loss
from regreport.spec.settings import FLEXIBLE_MODELS

_FEWEST_ROWS = 8
_FEWEST_TO_ITERATE = 20
# Up to this many training rows, one fold says too little, and the additive model is quick enough for all.
_NOISY_FOLD_ROWS = 1000


def learning_curve(trainer: Trainer, model: Model) -> Curve | None:
    """Averaged over the folds, or on the last alone where a fit is slow. None with under three sizes."""
    study, split = trainer.study, trainer.study.split
    if not trainer.folds or model.fit is None:
        return None
    is_iterative = not isinstance(model.final, Linear)
    is_flexible = model.name in FLEXIBLE_MODELS or (model.name == "additive" and split.n_train > _NOISY_FOLD_ROWS)
    is_slow = is_flexible or len(study.design) > 200 or (is_iterative and len(study) > SUBSAMPLE_ROWS)
    folds = trainer.folds[-1:] if is_slow or split.kind == "time" else trainer.folds
    # An unpenalized fit to barely more rows than terms has an error without bound, which would flatten the rest.
    terms = len(getattr(model.final, "design", ())) if model.name in (study.family.plain_model, "polynomial") else 0
    fewest = max(_FEWEST_TO_ITERATE if is_iterative else _FEWEST_ROWS, 1.5 * terms)

    def loss(predictor: Predictor, blocks: Blocks) -> float:
        if isinstance(predictor, Linear) and predictor.design is study.design:
            coef = predictor.coef - study.offset * (np.arange(len(predictor.coef)) == 0)
            return float(trainer.summaries[blocks].squared_error(coef) / trainer.weight_of(blocks, trainer.summaries))
        rows = study.subsample.within(blocks)
        return mean_loss(predictor(rows), rows)

    points: dict[int, tuple[float, float]] = {}
    for slices in range(1, SLICES + 1):
        subsets = [frozenset(block for block in fold.train if block % SLICES < slices) for fold in folds]
        size = round(float(np.mean([split.count(blocks) for blocks in subsets])))
        if size >= fewest and size not in points:
            losses = []
            for fold, blocks in zip(folds, subsets, strict=True):
                predictor = model.fit(blocks)
                losses.append((loss(predictor, blocks), loss(predictor, fold.held_out)))
            points[size] = tuple(np.mean(losses, axis=0))
    if len(points) < 3:
        return None
    train, held_out = np.array(list(points.values())).T
    sampled = (model.fitted_on or split.n_train) / split.n_train
    return Curve(setting="rows", x=np.array(list(points)) * sampled, train=train, held_out=held_out)
