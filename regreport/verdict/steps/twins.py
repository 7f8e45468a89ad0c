"""Features that were made from another feature, and could not be held fixed while that one moves."""

import re
from dataclasses import replace
from itertools import permutations

import numpy as np
import pandas as pd

from regreport.checks.added_terms import working_fits_of
from regreport.checks.finding import CAUTION_P, Status
from regreport.checks.linearity import Bend
from regreport.data.grids import MOST_CELL_VALUES
from regreport.data.roles import has_time_name
from regreport.data.study import Study
from regreport.data.vocabulary import DIFFERENCE
from regreport.inference.effects import is_straight
from regreport.reading.names import words_of
from regreport.runtime.arrays import Matrix
from regreport.verdict.examined import Examined, Revision
from regreport.verdict.remedies import curve_revision
from regreport.verdict.steps.units import is_occasion

_COMPARED_ROWS, _FEWEST_VALUES, _MOST_COMPARED = 500, 5, 100
_MOST_CROSSED = 8
_FEWEST_ROWS = 20
# Rounding leaves less than this share of the variance.
_ROUNDING = 1e-6
_BANDED = re.compile(r"(.+?)(?:code|cat|category|gr?p|group|band|bin|class|分组|组|段)")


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
        if (
            _determine_each_other(study, twin, kept)
            and twin not in study.selection.named
            and twin not in found.values()
        ):
            found[twin] = kept
    return _set_aside(model, found)


def _determine_each_other(study: Study, first: str, second: str) -> bool:
    """On all rows. One shared level is enough to alias a term."""
    if not (study.features[first].is_category or study.features[second].is_category):
        return True
    distinct = pd.DataFrame({name: study.values_of(name) for name in (first, second)}).drop_duplicates()
    return distinct[first].is_unique and distinct[second].is_unique


def running_times(model: Examined) -> Revision | None:
    """A count of the periods beside the calendar that it follows from, as `t` beside `year` and `month`."""
    study = model.study
    for names in _tangles(model):
        if len(names) > 2 and all(has_time_name(name) or name.casefold() == "t" for name in names):
            running, *calendar = sorted(names, key=lambda name: -study.features[name].distinct)
            return _without(model, [running], calendar)
    return None


def totals(model: Examined) -> Revision | None:
    """The sum, mean or difference of other features, beside which none of them could be spoken of."""
    study, found = model.study, dict[str, list[str]]()
    for names in _tangles(model):
        # Age, period and cohort add up too, but none of them is made from the others.
        are_amounts = not any(study.features[name].is_category or is_occasion(study, name) for name in names)
        if len(names) > 2 and are_amounts and found.keys().isdisjoint(names) and (total := _total_among(study, names)):
            found[total] = [name for name in names if name != total]
    if not found:
        return None
    return _without(model, list(found), [part for parts in found.values() for part in parts if part not in found])


def _total_among(study: Study, names: list[str]) -> str | None:
    """Whichever is the sum or the mean of the rest. Of three, a difference comes first: by its name, or its signs."""
    values = study.subsample.only(names).values
    for name, own in zip(names, values, strict=True):
        rest = values.sum(0) - own
        if any(np.allclose(own, rest / count, 0, _ROUNDING * np.ptp(own)) for count in (1, len(names) - 1)):
            named = [each for each in names if DIFFERENCE.occur_in(each)]
            differences = named or [each for each in names if study.features[each].low < 0]
            return differences[0] if len(names) == 3 and len(differences) == 1 else name
    return None


def indicators(model: Examined) -> Revision | None:
    """Columns of 0 and 1 that spell out the levels of another, which is then a category."""
    study = model.study
    for names in _tangles(model):
        source, *others = sorted(names, key=lambda name: -study.features[name].distinct)
        unnamed = [name for name in study.features if name not in study.selection.named]
        flags = [name for name in unnamed if _marks_a_level(study, name, source)]
        if len(flags) > 1 and set(others) <= set(flags) and (aside := _set_aside(model, dict.fromkeys(flags, source))):
            coded = () if study.features[source].is_category else (source,)
            return replace(aside, change=aside.change | {"categorical": (*model.spec.categorical, *coded)})
    return None


def last_indicator(model: Examined) -> Revision | None:
    """Of columns of 0 and 1 that mark every row once, the commonest becomes what the others are compared with."""
    study = model.study
    for names in _tangles(model):
        features = [study.features[name] for name in names]
        are_flags = all(not each.is_category and (each.low, each.high, each.distinct) == (0, 1, 2) for each in features)
        if are_flags and len(names) > 2 and np.all(sum(map(study.values_of, names)) == 1):
            commonest, *others = sorted(names, key=lambda name: -study.features[name].mean)
            return _without(model, [commonest], others)
    return None


def _tangles(model: Examined) -> list[list[str]]:
    """Aliased features, where the user named none of them."""
    tangles = model.finding("collinearity").evidence["tangles"] if model.fit and model.fit.aliased else []
    return [names for names in tangles if set(names).isdisjoint(model.study.selection.named)]


def _marks_a_level(study: Study, flag: str, source: str) -> bool:
    if study.features[flag].distinct != 2 or not 2 < study.features[source].distinct <= MOST_CELL_VALUES:
        return False
    levels, is_set = study.values_of(source), study.values_of(flag) == study.values_of(flag).max()
    return np.array_equal(is_set, levels == levels[is_set][0])


def crossings(model: Examined) -> Revision | None:
    """A category that names the combinations of two others, which it would leave with nothing to explain."""
    study = model.study
    if not (tangled := {name for names in _tangles(model) for name in names}):
        return None
    categories = [
        name for name, each in study.features.items() if name in tangled and each.distinct <= MOST_CELL_VALUES
    ]
    for name, *sides in permutations(categories[:_MOST_CROSSED], 3):
        counts = [study.features[each].distinct for each in sides]
        if study.features[name].is_category and study.features[name].distinct == counts[0] * counts[1]:
            cells = pd.DataFrame({each: study.values_of(each) for each in (name, *sides)}).drop_duplicates()
            if cells[name].is_unique and not cells.duplicated(sides).any():
                return _without(model, [name], sides)
    return None


def _set_aside(model: Examined, sources: dict[str, str]) -> Revision | None:
    return _without(model, list(sources), list(sources.values())) if sources else None


def _without(model: Examined, twins: list[str], repeated: list[str]) -> Revision:
    evidence = {"repeated": list(dict.fromkeys(repeated))}
    return Revision("twins", ["collinearity"], {"exclude": (*model.spec.exclude, *twins)}, twins, evidence)


def transforms(model: Examined) -> Revision | None:
    """Logarithms and squares of other features. The search then gives each feature its scale and its curve."""
    study = model.study
    found = {**_made_by(study, "log"), **_made_by(study, "square")}
    chosen = {name: source for name, source in found.items() if source not in found}
    return _set_aside(model, {name: source for name, source in chosen.items() if name not in study.selection.named})


def bands(model: Examined) -> Revision | None:
    """As `age_group` beside `age`: each would take from the other. A threshold under a name of its own is a feature."""
    study, found = model.study, {}
    for name in (name for name in study.features if name not in study.selection.named):
        if not (stem := _BANDED.fullmatch("".join(words_of(name)))):
            continue
        for source in (other for other in study.features if "".join(words_of(other)) == stem[1]):
            if _is_cut_from(study, name, source):
                found[name] = source
    return _set_aside(model, found)


def _is_cut_from(study: Study, name: str, source: str) -> bool:
    count = study.features[name].distinct
    if study.features[source].is_category or study.features[source].distinct < 2 * count:
        return False
    in_order = study.subsample.column(name)[np.argsort(study.subsample.column(source))]
    return bool(np.count_nonzero(np.diff(in_order)) < count)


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
    if not sources or not fit or fit.exact or model.facts.is_separated:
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
    if len(names) < 2 or len(study) < _FEWEST_ROWS:
        return {}
    rows = study.subsample.thinned(_COMPARED_ROWS, 0).only(names)
    # Imputed values follow no transform exactly.
    is_observed = np.ones(len(rows), bool)
    for name in study.gaps.keys() & names:
        is_observed &= ~np.isnan(study.observed_values_of(name, rows.index))
    values = rows.values[:, is_observed] if is_observed.sum() >= _FEWEST_ROWS else rows.values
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
