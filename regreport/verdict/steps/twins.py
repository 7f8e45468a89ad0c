"""Features that were made from another feature, and could not be held fixed while that one moves."""

import numpy as np

from regreport.checks.added_terms import working_fits_of
from regreport.checks.finding import CAUTION_P, Status
from regreport.checks.linearity import Bend
from regreport.data.study import Study
from regreport.inference.effects import is_straight
from regreport.runtime.arrays import Matrix
from regreport.verdict.examined import Examined, Revision
from regreport.verdict.remedies import curve_revision

_COMPARED_ROWS, _FEWEST_VALUES, _MOST_COMPARED = 500, 5, 100
# Rounding leaves less than this share of the variance.
_ROUNDING = 1e-6


def repeats(model: Examined) -> Revision | None:
    """A column that says again what another does: the number of a category, or a measurement in other units."""
    study, fit = model.study, model.fit
    if not fit or not fit.aliased:
        return None
    found: dict[str, str] = {}
    for names in model.finding("collinearity").evidence["tangles"]:
        if len(names) != 2 or not found.keys().isdisjoint(names):
            continue
        # Of a category and its numbers, the names are kept; else the first column.
        twin, kept = sorted(names, key=lambda name: study.features[name].is_category)
        is_one_to_one = study.features[twin].distinct == study.features[kept].distinct
        if is_one_to_one and twin not in study.selection.named and twin not in found.values():
            found[twin] = kept
    return _set_aside(model, found)


def _set_aside(model: Examined, sources: dict[str, str]) -> Revision | None:
    if not sources:
        return None
    evidence = {"repeated": list(dict.fromkeys(sources.values()))}
    return Revision("twins", ["collinearity"], {"exclude": (*model.spec.exclude, *sources)}, list(sources), evidence)


def transforms(model: Examined) -> Revision | None:
    """Logarithms and squares of other features. The search then gives each feature its scale and its curve."""
    study = model.study
    found = {**_made_by(study, "log"), **_made_by(study, "square")}
    chosen = {name: source for name, source in found.items() if source not in found}
    return _set_aside(model, {name: source for name, source in chosen.items() if name not in study.selection.named})


def twins_of(study: Study, name: str) -> list[str]:
    """The features that are this one's logarithm or square, or of which it is one."""
    pairs = (*_made_by(study, "log").items(), *_made_by(study, "square").items())
    return [made if source == name else source for made, source in pairs if name in (made, source)]


def twins_of_effects(model: Examined) -> Revision | None:
    return _set_aside(model, {twin: name for name in model.spec.effect for twin in twins_of(model.study, name)})


def given_squares(model: Examined, before: Study) -> Revision | None:
    """A square that came with the file was meant, so its curve needs only to be clear, however slight."""
    study, fit = model.study, model.fit
    sources = [source for name, source in _made_by(before, "square").items() if name not in study.features]
    if not sources or not fit or fit.exact or model.facts.separation:
        return None
    working, bends = working_fits_of(fit, study.subsample)[0], []
    for name in dict.fromkeys(sources):
        if name not in fit.strength or not is_straight(fit, name):
            continue
        addition = working.addition(working.rows.column(name)[None] ** 2)
        if addition and addition.p_value < CAUTION_P:
            bends.append(
                Bend(
                    features=[name], shape="square", share=addition.share, p_value=addition.p_value, status=Status.FAIL
                )
            )
    if not bends:
        return None
    return curve_revision(model, bends)


def _made_by(study: Study, transform: str) -> dict[str, str]:
    """Each feature that is this transform of another, but for its units, with that other."""
    numbers = [name for name, each in study.features.items() if each.column.kind == "number"]
    names = [name for name in numbers if study.features[name].distinct >= _FEWEST_VALUES][:_MOST_COMPARED]
    if len(names) < 2 or len(study) < 20:
        return {}
    values = study.subsample.thinned(_COMPARED_ROWS, 0).only(names).values
    with np.errstate(all="ignore"):
        shaped = np.log(values) if transform == "log" else values**2
        left = 1 - (_unit(shaped) @ _unit(values).T) ** 2
        # Over a narrow range, such as of years, any transform is all but the column itself.
        straight_left = 1 - (_unit(values) @ _unit(values).T) ** 2
    pairs = np.argwhere((left < _ROUNDING) & (left < straight_left / 100))
    return {names[made]: names[source] for source, made in pairs if made != source}


def _unit(rows: Matrix) -> Matrix:
    centred = rows - rows.mean(1, keepdims=True)
    return centred / np.linalg.norm(centred, axis=1, keepdims=True)
