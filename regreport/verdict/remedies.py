"""Each failed check's remedy: a function from one model's spec to another's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from regreport.checks.candidate_terms import SPLINE_DF
from regreport.checks.collinearity import VIF_LIMITS, CollinearityEvidence
from regreport.checks.finding import Finding, Status
from regreport.checks.linearity import Bend
from regreport.data.study import Study
from regreport.inference.fit import Fit
from regreport.reading.table import Table
from regreport.solvers.summary import triangle
from regreport.spec.expressions import Node
from regreport.spec.formula import factor_text, quoted, sides
from regreport.spec.model import ModelSpec

# Past this many features, a formula says "." for them.
_MOST_SPELLED = 6
_MOST_DROPPED = 5


@dataclass(frozen=True, eq=False)
class Remedy:
    kind: str
    checks: Sequence[str]
    # As options, so that the command shown gives exactly the refit that was tried.
    change: dict[str, Any]
    # The columns or rows concerned.
    subjects: Sequence[Any] = ()

    def __call__(self, spec: ModelSpec) -> ModelSpec:
        return replace(spec, **self.change)


def remedies_for(table: Table, study: Study, fit: Fit | None, findings: Mapping[str, Finding]) -> Iterator[Remedy]:
    """`table` is as it was read, before any column became a category."""
    settings, failed = study.settings, {name: finding for name, finding in findings.items() if finding.failed}
    if "data_quality" in failed:
        yield Remedy("duplicates", ["data_quality"], {"drop_duplicates": True})
    if (leak := failed.get("leakage")) and leak.reason == "copy":
        yield Remedy("leak", ["leakage"], _without(table, study, leak.features), leak.features)
    elif (separation := failed.get("separation")) and len(separation.features) <= 2:
        yield Remedy("without", ["separation"], _without(table, study, separation.features), separation.features)
    gappy = failed["missing_data"].evidence["columns"] if "missing_data" in failed else []
    if gappiest := [name for name in gappy if name in study.features][:_MOST_DROPPED]:
        yield Remedy("without", ["missing_data"], _without(table, study, gappiest), gappiest)
    if fit is None:
        return

    if bent := failed.get("linearity"):
        # A missed curve can also pass for uneven spread or skew.
        alike = [name for name in ("constant_variance", "normality") if name in findings and findings[name].flagged]
        yield Remedy(
            "curve", ["linearity", *alike], _formula(table, study, bends=bent.evidence["bends"]), bent.features
        )
    for pattern in findings["independence"].evidence.get("patterns", []) if study.groups is None else []:
        option = "group" if pattern["kind"] == "clustered" else "time"
        if pattern["status"] != Status.PASS and not (option == "time" and study.time is not None):
            change = {option: pattern["column"]}
            if pattern["column"] in study.features and not settings.formula:
                # A column that is named as the time is otherwise no longer a feature.
                change["features"] = tuple(study.features)
            yield Remedy(option, ["independence"], change, [pattern["column"]])
            break
    uneven = [name for name in ("constant_variance", "normality") if name in failed]
    # A logarithm pulls in a long upper tail, and would worsen a lower one.
    could_help = "constant_variance" in failed or (uneven and findings["normality"].evidence["skewness"] > 0)
    if could_help and not study.scale and study.target.low >= 0:
        scale = "log" if study.target.low > 0 else "sqrt"
        yield Remedy("scale", uneven, _formula(table, study, scale=scale), [scale])
    if (influence := failed.get("influence")) and influence.reason == "moves":
        rows = (*settings.drop_rows, *map(str, sorted(influence.rows)))
        yield Remedy("rows", ["influence"], {"drop_rows": rows}, sorted(influence.rows))
    if (collinear := failed.get("collinearity")) and (redundant := _redundant(fit, collinear)):
        yield Remedy("without", ["collinearity"], _without(table, study, redundant), redundant)


def _redundant(fit: Fit, finding: Finding[CollinearityEvidence]) -> list[str]:
    """The features that the others determine exactly, or else the most inflated, one at a time."""
    if finding.reason == "aliased":
        return list(dict.fromkeys(names[0] for names in finding.evidence["tangles"]))[:_MOST_DROPPED]
    columns, dropped = fit.design.columns_of, list[str]()
    while len(dropped) < _MOST_DROPPED:
        kept = sorted(set(range(1, len(fit.design))).difference(*(columns[name] for name in dropped)))
        R = triangle(fit.R[1:, kept])
        vif = dict(zip(kept, (R**2).sum(0) * (np.linalg.inv(R) ** 2).sum(1), strict=True))
        left = {
            name: vif[columns[name][0]] for name in finding.features if name not in dropped and len(columns[name]) == 1
        }
        if not left or max(left.values()) < VIF_LIMITS.fail:
            break
        # Of two that mirror each other, the weaker goes.
        dropped.append(min((n for n in left if left[n] > 0.9 * max(left.values())), key=fit.strength.__getitem__))
    return dropped


def _without(table: Table, study: Study, names: Sequence[str]) -> dict[str, Any]:
    if study.selection.formula:
        return _formula(table, study, without=names)
    return {"exclude": (*study.settings.exclude, *names)}


def _formula(
    table: Table,
    study: Study,
    *,
    bends: Sequence[Bend] = (),
    scale: str | None = None,
    without: Sequence[str] = (),
) -> dict[str, Any]:
    """The study's model as a formula, with these changes."""
    settings, given = study.settings, study.selection.formula

    def spelled(name: str) -> str:
        is_coded = study.features[name].is_category and table.columns[name].kind != "category"
        return f"C({quoted(name)})" if is_coded and name not in settings.categorical else quoted(name)

    def factor(node: Node) -> str:
        return spelled(node.value) if node.op == "column" else factor_text(node)

    def powers(name: str, degree: int) -> list[str]:
        return [f"I({quoted(name)}^{power})" for power in range(2, degree + 1)]

    change: dict[str, Any] = {"target": None, "features": (), "degree": 1}
    splined = [bend["features"][0] for bend in bends if bend["shape"] == "spline"]
    if given:
        terms = [":".join(map(factor, term)) for term in given.without(without).terms] + ["0"] * (not given.intercept)
        references = {node.variables[0]: node.value for node in given.nodes if node.op == "C" and node.value}
        change["reference"] = {**settings.reference, **references}
    elif len(study.features) > _MOST_SPELLED and not settings.features and settings.degree == 1:
        terms = [" - ".join([".", *map(quoted, splined)])]
        gappy = [name for name, reason in study.set_aside.items() if reason == "too many gaps" or reason == "constant"]
        change["exclude"] = (*settings.exclude, *gappy)
    else:
        highest = {term.variables[0]: term.factors[0][1] for term in study.design.terms if term.factors}
        terms = [term for name in study.features for term in (spelled(name), *powers(name, highest[name]))]
    # A spline contains the straight line.
    terms = [term for term in terms if term not in map(quoted, splined)]
    for bend in bends:
        first, shape = bend["features"][0], bend["shape"]
        if shape == "interaction":
            terms.append(":".join(map(spelled, bend["features"])))
        else:
            terms += (
                [f"ns({quoted(first)}, {SPLINE_DF})"] if shape == "spline" else powers(first, 2 + (shape == "cubic"))
            )
    target = sides(settings.formula)[0] if settings.formula else quoted(study.target.name)
    left = f"{scale}({target})" if scale else target
    return {**change, "formula": f"{left} ~ {' + '.join(dict.fromkeys(terms)) or '1'}"}
