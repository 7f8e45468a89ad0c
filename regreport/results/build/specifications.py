"""Each of several formulas, and its tests against the one before."""

from collections.abc import Collection
from typing import cast

from regreport.data.design import Design
from regreport.findings.specifications import Specification
from regreport.fitting.hypotheses import NORMAL_DF
from regreport.fitting.model import FittedModel
from regreport.fitting.nesting import NestedTest
from regreport.results.build.inference import inference_of
from regreport.results.records import specifications as records


def specification_of(specification: Specification, plain: FittedModel) -> records.Specification:
    model, step = specification.model, specification.step
    study = model.study
    r2, adj_r2 = (model.pooled and model.pooled.r_squared()) or (None, None)
    return records.Specification(
        formula=specification.formula,
        target=study.target.name,
        target_scale=study.scale.name if study.scale else None,
        absorbed=list(study.settings.absorb),
        cluster=study.cluster_column,
        inference=inference_of(model, plain.spec.asked_about),
        r2=r2,
        adj_r2=adj_r2,
        lone_terms=_lone_terms(model.pooled.design) if model.pooled else [],
        of_effect=_of_effect(study.design, plain.spec.effect),
        relation=cast(records.Relation | None, step.relation),
        test=_test(step.classical),
        p_value=step.classical.test.p_value if step.classical else None,
        stated_test=_test(step.stated),
        obstacle=cast(records.Obstacle | None, step.obstacle),
    )


def _test(nested: NestedTest | None) -> records.NestedTest | None:
    if nested is None:
        return None
    test, is_chi_squared = nested.test, nested.test.df_residual == NORMAL_DF
    return records.NestedTest(
        kind=nested.kind,
        statistic=test.statistic * test.df if is_chi_squared else test.statistic,
        df=test.df,
        df_residual=None if is_chi_squared else test.df_residual,
        p_value=test.p_value,
    )


def _of_effect(design: Design, effect: Collection[str]) -> list[str]:
    terms = [term for term in design.terms if any(name in effect for name in term.variables)]
    return list(dict.fromkeys(":".join(term.families) for term in terms))


def _lone_terms(design: Design) -> list[str]:
    lone = []
    for columns in design.groups.values():
        term = design.terms[columns[0]]
        is_level = len(term.factors) == 1 and term.factors[0][0].level is not None
        is_alone = all(design.columns_of[name] == columns for name in term.variables)
        if is_alone and (is_level or len(columns) == 1):
            lone += [design.labels[column] for column in columns]
    return lone
