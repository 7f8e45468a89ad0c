"""Split plots: a treatment that was given to whole parts of each block, and not to each row."""

import numpy as np

from regreport.checks.added_terms import working_fits_of
from regreport.checks.ordering import time_columns
from regreport.data.study import Study
from regreport.data.vocabulary import BLOCK, UNIT
from regreport.runtime.arrays import Indices
from regreport.solvers.labels import renumbered
from regreport.verdict.examined import Examined, Revision
from regreport.verdict.rewriting import in_role

# Fewer blocks could not carry clustered errors.
_BLOCKS, _TREATMENTS = range(5, 41), range(2, 9)
_MOST_TREATMENTS_TRIED = 4
# Clustering on blocks is never wrong, so slight evidence will do.
_SUGGESTIVE_P = 0.05
_ROMAN = {"I", "II", "III", "IV", "V"}


def whole_plots(model: Examined) -> Revision | None:
    """A treatment's rows in one block may err together. It is then judged by how it varies from block to block."""
    study, fit = model.study, model.fit
    if not fit or fit.misses_nothing or model.facts.is_separated or study.groups is not None or model.spec.frequency:
        return None
    for block in (name for name in study.features if _is_block(study, name)):
        others = [name for name, each in study.features.items() if name != block and each.distinct in _TREATMENTS]
        plots = [cells for name in others if (cells := _plots(study, block, name)) is not None]
        for cells in plots[:_MOST_TREATMENTS_TRIED]:
            working = working_fits_of(fit, study.subsample)[0]
            # With the blocks' own levels, which numbered ones may not have yet.
            blocks = working.addition(_indicators(renumbered(working.rows.column(block))[1]), robust=False)
            working = working.with_addition(blocks) if blocks else working
            addition = working.addition(_indicators(cells[working.rows.index]), robust=False)
            if addition and addition.p_value * len(plots) < _SUGGESTIVE_P:
                evidence = {"units": study.features[block].distinct}
                return Revision("unit", ["independence"], in_role(model, "group", block), [block], evidence)
    return None


def _is_block(study: Study, name: str) -> bool:
    feature = study.features[name]
    if feature.distinct not in _BLOCKS or name in study.selection.named:
        return False
    if feature.is_category and _ROMAN.issubset(feature.column.level_names):
        return True
    # Series that are followed over time are no blocks of an experiment.
    is_subject = UNIT.are_all_of(name) and not time_columns(study)
    return (BLOCK.are_all_of(name) or is_subject) and (feature.is_category or feature.low <= 1)


def _plots(study: Study, block: str, treatment: str) -> Indices | None:
    """Each row's combination of the two, if the design is balanced and each combination has several rows."""
    (_, blocks), (levels, treatments) = (renumbered(study.values_of(name)) for name in (block, treatment))
    cells = blocks * len(levels) + treatments
    sizes = np.bincount(cells, minlength=study.features[block].distinct * len(levels))
    return cells if sizes.min() >= max(2, 0.75 * sizes.max()) else None


def _indicators(labels: Indices) -> Indices:
    return (labels == np.unique(labels)[:, None]).astype(float)
