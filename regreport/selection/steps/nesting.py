"""Steps for a category that cannot be held fixed: its levels determine other features, or have too few rows each."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.stats.contingency import crosstab

from regreport.checks import finding_of
from regreport.checks.finding import Status
from regreport.checks.independence import intraclass_correlation
from regreport.data.study import Study
from regreport.data.terms import Feature
from regreport.fitting.fit import Fit
from regreport.fitting.model import FittedModel
from regreport.reading.marks import matches
from regreport.runtime.arrays import Indices, Vector
from regreport.selection.rewriting import in_role, without
from regreport.selection.steps.units import FEWEST_UNITS, between_shares, is_along_trend, is_spread_out
from regreport.solvers.descriptive import ranks_of
from regreport.spec.revision import Revision

# A feature is a trait of a category if more than this share of its variance lies between the levels.
_SETTLED, _EXACTLY = 0.99, 1 - 1e-9
# The traits replace the category if, given them, it keeps under this share of what it explains alone.
_OWN_PART = 0.5
_MANY_LEVELS, _UNEVEN = 20, 5
# This many levels are units, however many rows each has.
_HUNDREDS = 200
# Ten rows per term is the usual rule for a regression.
_ROWS_PER_LEVEL = 10
# A category stays if this share of the rows is in well-filled levels, and it explains this much of what is left.
_MOST_ROWS, _MUCH = 0.8, 0.2
# A level that matches this is an uninformative code, such as 3, C or tank-3.
_CODE = r"^(\pL*[-_ ]?\d+|\pL)$"


def nested(model: FittedModel) -> Revision | None:
    """Drop or cluster on a category whose levels determine other features. If it explains more, drop those instead."""
    study, fit, rows = model.study, model.fit, model.study.subsample
    if not fit or fit.exact:
        return None
    aliases = finding_of(model, "collinearity").evidence["tangles"] if fit.aliased else []
    categories = [
        name for name, each in study.features.items() if each.is_category and 2 < each.distinct <= len(rows) / 2
    ]
    for name in sorted(categories, key=lambda name: -study.features[name].distinct):
        codes, count = rows.column(name).astype(int), study.features[name].distinct
        aliased = list(dict.fromkeys(other for names in aliases if name in names for other in names if other != name))
        others = [other for other in study.features if other != name] if count >= FEWEST_UNITS else aliased
        shares = {other: _explained_share(study.features[other], rows.column(other), codes) for other in others}
        exact = [other for other in aliased if shares[other] > _EXACTLY]
        # The levels can also determine a sum of numeric features without determining any one of them.
        traits = [
            each
            for each in others
            if shares[each] > _SETTLED or (each in aliased and not study.features[each].is_category)
        ]
        # Indicator columns for the category's own levels add no other explanation.
        is_spelled_out = bool(exact) and all(_marks_one_level(rows.column(other), codes) for other in exact)
        has_traits = bool(traits) if count >= FEWEST_UNITS else len(exact) > 1 and not _is_treatment(study, name, exact)
        if not is_spelled_out and has_traits:
            is_unit = count >= FEWEST_UNITS and _can_cluster(model, name)
            is_unit = is_unit and not any(_are_bands(codes, rows.column(each)) for each in traits)
            change = in_role(model, "group", name) if is_unit else without(model, [name])
            revision = Revision("nested", ["collinearity"], change, [name], {"repeated": traits, "units": count})
            # A treatment is judged between the containers that got it, however much those differ.
            is_sure = is_unit and any(study.features[other].distinct < count for other in exact)
            if (
                (smaller := model.after(revision))
                and smaller.fit
                and (is_sure or _adds_little(fit, smaller.fit, codes))
            ):
                return revision
        # Numbered blocks that each got one treatment must not cost the treatment its place.
        is_guessed = name in model.spec.categorical and name not in model.sample.settings.categorical
        if is_guessed and exact and all(study.features[other].distinct <= count / 2 for other in exact):
            return Revision(
                "nested", ["collinearity"], without(model, [name]), [name], {"repeated": exact, "units": count}
            )
        if len(exact) == 1 and _only_codes(study, name, exact[0]):
            return Revision("twins", ["collinearity"], without(model, [name]), [name], {"repeated": exact})
        if exact:
            return Revision("nested", ["collinearity"], without(model, exact), exact, {"repeated": [name]})
    return None


def _is_treatment(study: Study, name: str, settled: list[str]) -> bool:
    """Return whether the levels are named arms that the `settled` columns only group. Crossed factors tell more."""
    own, counts = study.features[name], [study.features[other].distinct for other in settled]
    if max(counts) >= own.distinct or own.column.kind != "category" or matches(own.column.levels, _CODE).all():
        return False
    cells = np.unique(study.subsample.only(settled).values, axis=1).shape[1]
    return bool(cells < np.prod(counts, dtype=float))


def _only_codes(study: Study, category: str, amount: str) -> bool:
    """Return whether the levels only code an amount that the target follows, as cabinets 1 to 6 do temperatures."""
    own, other = study.features[category], study.features[amount]
    if other.is_category or own.distinct != other.distinct or not matches(own.column.levels, _CODE).all():
        return False
    return own.distinct == 3 or is_along_trend(study, amount, pd.factorize(study.values_of(category))[0])


def thin_levels(model: FittedModel) -> Revision | None:
    """Drop a category with many small levels, such as brands, or cluster on it if residuals correlate within levels."""
    study = model.study
    names = [
        name
        for name, each in study.features.items()
        if each.is_category and each.distinct >= FEWEST_UNITS and name not in study.selection.named
    ]
    for name in sorted(names, key=lambda name: -study.features[name].distinct):
        sizes = np.bincount(pd.factorize(study.values_of(name))[0], study.frequency)
        is_thin = sizes < _ROWS_PER_LEVEL
        is_overgrown = sizes.mean() < _ROWS_PER_LEVEL or is_thin.sum() > max(_MANY_LEVELS, len(sizes) / 2)
        # A design fills its few levels evenly, unlike a market of some chains and many lone shops.
        is_overgrown = is_overgrown and (len(sizes) > _MANY_LEVELS or sizes.max() > _UNEVEN * np.median(sizes))
        if not (is_overgrown or len(sizes) >= _HUNDREDS or _has_no_clustered_test(model, name)):
            continue
        revision = Revision("thin_levels", ["sample_size"], without(model, [name]), [name], {"units": len(sizes)})
        if not (smaller := model.after(revision)) or not (fit := smaller.fit):
            continue
        is_well_filled = len(sizes) < _HUNDREDS and sizes[~is_thin].sum() >= _MOST_ROWS * sizes.sum()
        if is_well_filled and model.fit and _residual_variance(model.fit) < (1 - _MUCH) * _residual_variance(fit):
            continue
        icc = intraclass_correlation(fit, name, [name]) if _can_cluster(model, name) else None
        if icc and icc["status"] != Status.PASS:
            return replace(revision, change=in_role(model, "group", name))
        return revision
    return None


def _has_no_clustered_test(model: FittedModel, name: str) -> bool:
    """Return whether the clustered test is undefined, as for levels within single clusters, however many their rows."""
    fit = model.fit
    if not fit or fit.exact or model.study.groups is None or name not in fit.design.columns_of:
        return False
    return bool(np.isnan(fit.tests(fit.design.columns_of[name])[1].p_value))


def _can_cluster(model: FittedModel, name: str) -> bool:
    study = model.study
    is_free = study.groups is None and not model.spec.frequency and "unit" not in study.settings.skip
    has_gaps = name in (*study.gaps, *model.spec.gaps_as_level, *model.spec.fill)
    return is_free and not has_gaps and is_spread_out(study, name)


def _residual_variance(fit: Fit) -> float:
    return float(np.square(fit.study.numeric_y - fit.fitted).sum() / fit.df_residual)


def _explained_share(feature: Feature, values: Vector, codes: Indices) -> float:
    """Return the share of rank variance (robust to extremes) that `codes` explain, or of a category's wrong guesses."""
    if not feature.is_category:
        return float(between_shares(ranks_of(values)[:, None], codes)[0])
    guessed = crosstab(codes, values, sparse=True).count.max(1).sum()
    return 1 - (len(values) - guessed) / max(len(values) - np.bincount(values.astype(int)).max(), 1)


def _are_bands(codes: Indices, values: Vector) -> bool:
    """Return whether each level is an interval of a numeric feature's values. Such bands are not clusters."""
    stretches = pd.Series(values).groupby(codes).agg(["min", "max"]).sort_values("min").to_numpy()
    return bool((stretches[:, 0] < stretches[:, 1]).mean() > 0.5 and (stretches[1:, 0] >= stretches[:-1, 1]).all())


def _marks_one_level(values: Vector, codes: Indices) -> bool:
    return len(np.unique(values)) == 2 and not np.ptp(codes[values == values.max()])


def _adds_little(full: Fit, smaller: Fit, codes: Indices) -> bool:
    study = full.study
    with_it, without_it = _residual_variance(full), _residual_variance(smaller)
    response = study.response.as_number(study.subsample.y)
    left = (1 - between_shares(response[:, None], codes)[0]) * (len(codes) - 1) / (len(codes) - len(np.unique(codes)))
    return bool(without_it - with_it <= _OWN_PART * max(1 - left, 0) * response.var())
