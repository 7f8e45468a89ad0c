"""The reported model: the plain one, with whatever the data show that it needs.

The steps come in the order that they do because each fault fakes the symptoms of those after it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from typing import Any

import numpy as np

from regreport.checks.leakage import COPY, NEAR_COPY
from regreport.fitting.model import Examined, Revision
from regreport.selection.assumptions import close_companions
from regreport.selection.remedies import duplicates_remedy, leak_remedy, overdispersion_remedy, time_remedy
from regreport.selection.rewriting import without
from regreport.selection.steps import (
    codes,
    gaps,
    nesting,
    odd_values,
    outliers,
    redundant,
    row_order,
    row_sizes,
    scale,
    shape,
    twins,
    units,
)
from regreport.spec.names import find_names

Step = Callable[[Examined], Revision | None]
_MOST_REPEATS = 8
_MOST_UNLABELLED = 0.05
_FEWEST_COMPLETE_DF = 20


@dataclass(frozen=True, eq=False)
class Choice:
    model: Examined
    decisions: tuple[Revision, ...] = field(default=())

    def after(self, *steps: Step) -> "Choice":
        """A revision that leaves nothing to fit, or that the user has ruled out, is not adopted."""
        choice = self
        for step in steps:
            revision = step(choice.model)
            if revision and _is_allowed(revision, choice.model) and (revised := choice.model.adopt(revision)):
                choice = Choice(revised, (*choice.decisions, revision))
        return choice

    def repeating(self, step: Step) -> "Choice":
        """For as long as it finds something, since one derived column can hide another."""
        choice = self
        for _ in range(_MOST_REPEATS):
            choice, before = choice.after(step), choice
            if choice is before:
                break
        return choice

    def has(self, kind: str) -> bool:
        return any(decision.kind == kind for decision in self.decisions)

    @property
    def left_out(self) -> dict[str, Any]:
        """What is known of the features that were found redundant."""
        return next((each.evidence for each in self.decisions if each.kind == "redundant"), {})

    @property
    def passed_over(self) -> int:
        """How many they are."""
        return sum(len(each.subjects) for each in self.decisions if each.kind == "redundant")


def _is_allowed(revision: Revision, model: Examined) -> bool:
    """The user may skip a kind of decision, and a column that the user named is never set aside."""
    settings = model.sample.settings
    named = find_names((*settings.features, *settings.categorical), model.sample.table.columns)
    sets_aside = revision.kind in ("leak", "twins", "nested", "gappy") and {*named} & {*revision.subjects}
    # Whoever keeps the outliers wants no other step to take their rows.
    is_skipped = revision.kind in settings.skip or (revision.kind == "odd_values" and "outliers" in settings.skip)
    # A row without a cluster would be lost.
    table, unit = model.sample.table, revision.change.get("group")
    costs_rows = unit is not None and table.columns[unit].missing > _MOST_UNLABELLED * table.n_rows
    return not (is_skipped or sets_aside or costs_rows) and revision.spares_question(model.spec)


def is_spelled_out(model: Examined) -> bool:
    spec = model.spec
    return model.study.settings.plain or spec.formula is not None or bool(spec.effect and spec.features)


def settle_rows(plain: Examined) -> Choice:
    """What a row is, which rows belong together, and which columns are no features. The models that predict obey it."""
    choice = Choice(plain)
    if is_spelled_out(plain):
        return choice
    choice = choice.after(gaps.states, gaps.inapplicable, gaps.informative, gaps.gappy)
    if choice.model.study.gaps:
        choice = choice.after(*_exact_relations(choice.model))
    choice = choice.after(row_sizes.frequency, row_sizes.trials)
    # A part of the target could pass for its exposure, and an exposure or a unit for a copy of it.
    choice = choice.repeating(_derived_remedy)
    if any("relation" in decision.evidence for decision in choice.decisions):
        choice = choice.repeating(_further_derived)
    choice = choice.after(twins.repeats, twins.twins_of_effects).repeating(twins.combinations)
    # Only now, since columns that follow from each other make rows alike that would differ by chance.
    choice = choice.after(codes.numbered_combinations, duplicates_remedy, codes.numbered_labels)
    choice = choice.after(units.units, row_sizes.exposure)
    without_leaks = choice.after(leak_remedy).repeating(_certain_leak_remedy)
    if without_leaks is not choice:
        # A copy of the classes leaves nothing to estimate, whatever a row is.
        without_leaks = without_leaks.after(row_sizes.frequency)
    choice = without_leaks.after(units.individuals, codes.codes)
    # Only now, since imputed values blur what repeats another column or the target.
    completed = choice.after(gaps.imputation, gaps.few_gaps, gaps.unimputed)
    choice = choice if completed is choice else completed.after(_certain_leak_remedy)
    return choice.after(_wider_family) if plain.spec.family is None else choice


def _exact_relations(model: Examined) -> list[Step]:
    """Imputed values blur a column that repeats another or the target, so the complete rows are asked first."""
    complete = model.adopt(Revision("complete", [], {"missing": "complete"}))
    if not complete or not complete.fit or complete.fit.df_residual < _FEWEST_COMPLETE_DF:
        return []
    found = takewhile(lambda decision: decision.kind in ("leak", "twins"), settle_rows(complete).decisions)
    return [partial(_as_decided, decision) for decision in found]


def _as_decided(decision: Revision, model: Examined) -> Revision:
    return decision


def _wider_family(model: Examined) -> Revision | None:
    """A small table says too little about a negative binomial's theta, and has its errors scaled instead."""
    return None if model.fit and model.fit.guard.kind == "quasi" else overdispersion_remedy(model)


def _firth(model: Examined) -> Revision | None:
    """Two classes get it unasked."""
    return Revision("firth", ["separation"], {"firth": True}) if model.fit is None and model.facts.separation else None


def _derived_remedy(model: Examined) -> Revision | None:
    return None if "others" in model.finding("leakage").evidence else leak_remedy(model)


def _further_derived(model: Examined) -> Revision | None:
    """In a file that is known to hold computed columns, a fit that is still all but exact runs a formula backwards."""
    study, fit = model.study, model.fit
    if not fit or study.classes or len(study.features) < 3 or fit.df_residual < _FEWEST_COMPLETE_DF:
        return None
    if np.square(study.response - fit.fitted).sum() / fit.df_residual > (1 - NEAR_COPY) * study.response.var():
        return None
    if not (name := model.finding("leakage").evidence.get("strongest")):
        return None
    if study.features[name].is_category:
        return None
    return Revision("leak", ["leakage"], without(model, [name]), [name], {"reason": "rate"})


def _certain_leak_remedy(model: Examined) -> Revision | None:
    """Among many close companions of the target, setting each aside would only promote the next."""
    finding = model.finding("leakage")
    return None if finding.reason == "copy" and finding.evidence["share"] < COPY else leak_remedy(model)


def settle_form(choice: Choice, plain: Examined) -> Choice:
    """The scale, outliers, shape and errors of the model that page one describes."""
    spec = plain.spec
    if is_spelled_out(plain) or choice.model.finding("censoring").failed:
        return choice
    # A unit that the user named is only clustered on, as was asked.
    absorption = [units.absorption] if choice.has("unit") else []
    choice = choice.after(_firth, units.clusters)
    if spec.effect or spec.family or spec.degree > 1 or not spec.intercept:
        return choice.after(*absorption, time_remedy, row_order.row_order)

    choice = choice.repeating(nesting.nested).repeating(nesting.thin_levels)
    choice = choice.after(twins.numbered_cells, twins.transforms, redundant.redundant)
    positive = choice.after(odd_values.stray_zeros)
    if positive is not choice and positive.after(scale.logarithms).model.study.scale:
        choice = positive
    choice = choice.after(scale.count_family)
    scaled = choice.after(scale.logarithms, scale.logged_amounts, *absorption)
    trimmed = scaled.after(outliers.outliers)
    if trimmed is not scaled and scaled.has("logs"):
        # Outliers can fake a scale too, so it is chosen again without them.
        again = choice.after(lambda _: trimmed.decisions[-1], scale.logarithms, *absorption)
        trimmed = trimmed if again.has("logs") and again.model.spec == trimmed.model.spec else again
    return trimmed.after(odd_values.wild_values, shape.curves, time_remedy, row_order.row_order)


def settle_apart(of_rows: Choice, plain: Examined) -> tuple[list[str], Choice | None]:
    """The features that may be other outcomes, and the model that the search reaches without them."""
    model = of_rows.model
    # Whoever chose the features, or asked one question, has said which columns are outcomes.
    if is_spelled_out(plain) or plain.spec.features or plain.spec.effect or model.finding("censoring").failed:
        return [], None
    if not model.fit or model.fit.exact or not (companions := close_companions(model.study, of_rows.decisions)):
        return [], None
    smaller = model.adopt(Revision("without", [], without(model, companions)))
    return companions, settle_form(replace(of_rows, model=smaller), plain) if smaller else None
