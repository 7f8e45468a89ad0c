"""The search for the reported model, which is the plain one with whatever changes the data call for.

The order of the steps matters, because each fault mimics the symptoms of those after it.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import takewhile

import numpy as np

from regreport.checks import finding_of
from regreport.checks.leakage import COPY, NEAR_COPY
from regreport.fitting.model import FittedModel
from regreport.selection.assumptions import possible_outcomes
from regreport.selection.remedies import duplicates_remedy, leak_remedy, overdispersion_remedy, time_remedy
from regreport.selection.rewriting import without
from regreport.selection.steps import (
    codes,
    family,
    feature_subset,
    gaps,
    nesting,
    odd_values,
    outliers,
    piles,
    random_units,
    redundant_columns,
    row_order,
    row_sizes,
    scale,
    shape,
    units,
)
from regreport.selection.steps.absorption import absorb_units
from regreport.spec.names import find_names
from regreport.spec.revision import Revision

Step = Callable[[FittedModel], Revision | None]
_MOST_REPEATS = 8
_MOST_UNLABELLED = 0.05
_FEWEST_COMPLETE_DF = 20


def advance(model: FittedModel, *steps: Step) -> FittedModel:
    """Take the steps in turn. A revision that leaves nothing to fit, or that the user has ruled out, is not adopted."""
    for step in steps:
        revision = step(model)
        if revision and _is_allowed(revision, model) and (revised := model.adopt(revision)):
            model = replace(revised, decisions=(*model.decisions, revision))
    return model


def _repeat(model: FittedModel, step: Step) -> FittedModel:
    """Take a step for as long as it finds something, since one derived column can hide another."""
    for _ in range(_MOST_REPEATS):
        model, before = advance(model, step), model
        if model is before:
            break
    return model


def _is_allowed(revision: Revision, model: FittedModel) -> bool:
    """Return whether a revision is allowed. The user may skip its kind, and named columns are never set aside."""
    settings = model.sample.settings
    named = find_names((*settings.features, *settings.categorical), model.sample.table.columns)
    sets_aside = revision.kind in ("leak", "twins", "nested", "gappy") and {*named} & {*revision.subjects}
    # A user who keeps the outliers wants no other step to drop their rows.
    is_skipped = revision.kind in settings.skip or (revision.kind == "odd_values" and "outliers" in settings.skip)
    # A row without a cluster would be lost.
    table, unit = model.sample.table, revision.change.get("group")
    costs_rows = unit is not None and table.columns[unit].missing > _MOST_UNLABELLED * table.n_rows
    return not (is_skipped or sets_aside or costs_rows) and revision.spares_question(model.spec)


def is_spelled_out(model: FittedModel) -> bool:
    spec = model.spec
    # The steps test as if the rows were a simple random sample, so a survey's model is taken as it is given.
    is_given = model.study.settings.plain or spec.formula is not None or spec.survey_weights is not None
    return is_given or bool(spec.random or (spec.effect and spec.features))


def settle_rows(plain: FittedModel) -> FittedModel:
    """Decide what a row is, which rows belong together, and which columns are not features.

    The predictive models obey these decisions too.
    """
    if is_spelled_out(plain):
        return plain
    model = advance(plain, gaps.states, gaps.inapplicable, gaps.informative, gaps.gappy)
    if model.study.gaps:
        model = advance(model, *_exact_relations(model))
    model = advance(model, row_sizes.frequency, row_sizes.trials)
    # A part of the target could pass for its exposure, and an exposure or a unit for a copy of it.
    model = _repeat(model, _derived_remedy)
    if any("relation" in decision.evidence for decision in model.decisions):
        model = _repeat(model, _further_derived)
    model = _repeat(
        advance(model, redundant_columns.repeats, redundant_columns.twins_of_effects), redundant_columns.combinations
    )
    # Duplicates come after redundant columns, which make rows alike that would otherwise differ by chance.
    model = advance(model, codes.numbered_combinations, duplicates_remedy, codes.numbered_labels)
    model = advance(model, units.held_out_units, row_sizes.exposure)
    without_leaks = _repeat(advance(model, leak_remedy), _certain_leak_remedy)
    if without_leaks is not model:
        # A copy of the classes leaves nothing to estimate, whatever a row is.
        without_leaks = advance(without_leaks, row_sizes.frequency)
    model = advance(without_leaks, units.individuals, codes.codes, random_units.numbered_blocks)
    # Imputation comes this late because imputed values hide that a column repeats another or the target.
    completed = advance(model, gaps.imputation, gaps.few_gaps, gaps.unimputed)
    model = model if completed is model else advance(completed, _certain_leak_remedy)
    return advance(model, family.ordered_classes, _wider_family) if plain.spec.family is None else model


def _exact_relations(model: FittedModel) -> list[Step]:
    """Return steps for the leaks and redundant columns found in the complete rows, since imputation hides them."""
    complete = model.adopt(Revision("complete", [], {"missing": "complete"}))
    if not complete or not complete.fit or complete.fit.df_residual < _FEWEST_COMPLETE_DF:
        return []
    found = takewhile(lambda decision: decision.kind in ("leak", "twins"), settle_rows(complete).decisions)
    return [partial(_as_decided, decision) for decision in found]


def _as_decided(decision: Revision, model: FittedModel) -> Revision:
    return decision


def _wider_family(model: FittedModel) -> Revision | None:
    """Propose a family for overdispersion, unless the table is too small to estimate theta and uses quasi errors."""
    return None if model.fit and model.fit.claim_covariance.kind == "quasi" else overdispersion_remedy(model)


def _firth(model: FittedModel) -> Revision | None:
    """Propose Firth's fit if separation left no fit. A binary target gets it without this step."""
    return Revision("firth", ["separation"], {"firth": True}) if model.fit is None and model.separation else None


def _derived_remedy(model: FittedModel) -> Revision | None:
    return None if "others" in finding_of(model, "leakage").evidence else leak_remedy(model)


def _further_derived(model: FittedModel) -> Revision | None:
    """Drop the strongest feature if a file with computed columns still fits almost exactly, by inverting a formula."""
    study, fit = model.study, model.fit
    if not fit or study.classes or len(study.features) < 3 or fit.df_residual < _FEWEST_COMPLETE_DF:
        return None
    if np.square(study.numeric_y - fit.fitted).sum() / fit.df_residual > (1 - NEAR_COPY) * study.numeric_y.var():
        return None
    if not (name := finding_of(model, "leakage").evidence.get("strongest")):
        return None
    # A baseline that the formula was found to start from is a feature in its own right.
    relations = (each.evidence.get("relation", {}) for each in model.decisions)
    if study.features[name].is_category or any("derived" in each and name in each["columns"] for each in relations):
        return None
    return Revision("leak", ["leakage"], without(model, [name]), [name], {"reason": "rate"})


def _certain_leak_remedy(model: FittedModel) -> Revision | None:
    """Propose the leak remedy, except for a mere near copy: dropping each of many would only promote the next."""
    finding = finding_of(model, "leakage")
    return None if finding.reason == "copy" and finding.evidence["share"] < COPY else leak_remedy(model)


def settle_form(model: FittedModel, plain: FittedModel) -> FittedModel:
    """Decide the family, scale, outliers, shape and errors of the model that page one describes."""
    spec = plain.spec
    if is_spelled_out(plain) or finding_of(model, "censoring").failed:
        return model
    model = advance(model, units.recurring_units)
    # A unit that the user named is only clustered on, as was asked.
    absorption = [absorb_units] if model.has("unit") else []
    model = advance(model, _firth, units.clusters, random_units.containers)
    if spec.effect or spec.family or spec.degree > 1 or not spec.intercept:
        return advance(
            model,
            *absorption,
            time_remedy,
            row_order.row_order,
            random_units.whole_plots,
            random_units.traits_of_few_units,
        )

    model = _repeat(_repeat(model, nesting.nested), nesting.thin_levels)
    model = _repeat(model, redundant_columns.bands)
    model = advance(model, redundant_columns.numbered_cells, redundant_columns.transforms, feature_subset.redundant)
    positive = advance(model, odd_values.stray_zeros)
    if positive is not model and advance(positive, scale.logarithms).study.scale:
        model = positive
    model = advance(model, family.count_family, piles.piles)
    scaled = advance(model, scale.logarithms, scale.logged_amounts, *absorption)
    scaled = _bounded(scaled)
    trimmed = advance(scaled, outliers.outliers)
    if trimmed is scaled and (gamma := advance(model, partial(family.gamma_in_place_of, scaled))) is not model:
        trimmed = scaled = advance(gamma, scale.logged_amounts)
    if trimmed is not scaled and scaled.has("logs"):
        # Outliers can fake a scale too, so it is chosen again without them.
        again = advance(model, lambda _: trimmed.decisions[-1], scale.logarithms, *absorption)
        trimmed = trimmed if again.has("logs") and again.spec == trimmed.spec else again
    trimmed = advance(trimmed, odd_values.wild_values)
    # Random effects end the search, as no other step allows for them. Whole plots would pass for a product.
    if (split_plot := advance(trimmed, random_units.whole_plots)) is not trimmed:
        return split_plot
    shaped = advance(trimmed, shape.curves, family.shares, time_remedy, row_order.row_order)
    return advance(shaped, random_units.traits_of_few_units)


def _bounded(model: FittedModel) -> FittedModel:
    """Take a family for amounts or shares. Outliers can fake the skew that calls for one, and go first."""
    bounded = advance(model, family.amounts, family.shares)
    if bounded is not model and (trimmed := advance(model, partial(outliers.outliers_also_in, bounded))) is not model:
        model, bounded = trimmed, advance(trimmed, family.amounts, family.shares)
    return model if bounded is model else advance(bounded, scale.logged_amounts)


def settle_apart(model: FittedModel, plain: FittedModel) -> tuple[list[str], FittedModel | None]:
    """Return the features that may be other outcomes, and the model that the search reaches without them."""
    # A user who chose the features, or asked about an effect, has already said which columns are outcomes.
    if is_spelled_out(plain) or plain.spec.features or plain.spec.effect or finding_of(model, "censoring").failed:
        return [], None
    if not model.fit or model.fit.exact or not (companions := possible_outcomes(model.study, model.decisions)):
        return [], None
    if not model.study.settings.explains:
        return companions, None
    smaller = model.adopt(Revision("without", [], without(model, companions)))
    return companions, settle_form(replace(smaller, decisions=model.decisions), plain) if smaller else None
