"""Stepwise selection by BIC, searched afresh inside each fold."""

from dataclasses import dataclass
from functools import cache

from regreport.prediction.models.base import Blocks, Model, Trainer, linear
from regreport.runtime.arrays import Vector
from regreport.solvers.stepwise import Step, stepwise


@dataclass(frozen=True, eq=False)
class StepwiseDetails:
    names: list[str]
    steps: list[Step]
    # In how many folds each group was kept.
    fold_counts: list[int]


def _kept(steps: list[Step]) -> list[int]:
    return [group for group, added in {step.group: step.added for step in steps}.items() if added]


def build(name: str, trainer: Trainer) -> Model:
    design = trainer.study.design
    groups = list(design.groups)
    needs = [
        {i for i, other in enumerate(groups) if set(other) < set(families)} if len(families) > 1 else set()
        for families in groups
    ]

    @cache
    def search(blocks: Blocks) -> tuple[Vector, list[Step]]:
        return stepwise(trainer.summaries[blocks], list(design.groups.values()), needs, design.intercept)

    names, steps = [":".join(families) for families in groups], search(trainer.train)[1]
    in_folds = [_kept(search(fold.train)[1]) for fold in trainer.folds]
    return trainer.model(
        name,
        lambda blocks: linear(trainer.summaries, search(blocks)[0]),
        params={"selected": [names[group] for group in _kept(steps)]},
        details=StepwiseDetails(
            names, steps, [sum(group in kept for kept in in_folds) for group in range(len(groups))]
        ),
    )
