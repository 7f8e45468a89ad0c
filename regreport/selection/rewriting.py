"""Changes to a model's terms, expressed as options."""

from collections.abc import Sequence
from typing import Any

from regreport.checks.candidate_terms import SPLINE_DF
from regreport.checks.linearity import NonlinearTerm
from regreport.data.study import Study
from regreport.fitting.model import FittedModel
from regreport.spec.expressions import Node
from regreport.spec.formula import factor_text, quoted, sides

# Past this many features, a formula says "." for them.
_MOST_SPELLED = 6
_CASES_PER_PIECE, _FEWEST_PIECES, _MOST_PIECES, _MOST_STEPS = 150, 4, 10, 24
_DEGREES = {"square": 2, "cubic": 3}


def without(model: FittedModel, names: Sequence[str]) -> dict[str, Any]:
    if model.study.selection.formula:
        return as_formula(model, dropped=names)
    return {"exclude": tuple(dict.fromkeys((*model.spec.exclude, *names)))}


def in_role(model: FittedModel, option: str, name: str) -> dict[str, Any]:
    """Return the options that make a column the size or the unit of the rows, and no longer a feature."""
    spec = model.spec
    return {
        option: name,
        "features": tuple(each for each in spec.features if each != name),
        "categorical": tuple(each for each in spec.categorical if each != name),
    }


def pieces_for(study: Study, name: str) -> int:
    """Return as many pieces as the rows support, or one per step of a feature with few values, such as the hour."""
    rows = study.subsample
    cases = 2 * study.response.rarest_count(rows.y) if study.classes else len(rows)
    most, steps = int(cases) // _CASES_PER_PIECE, study.features[name].distinct - 1
    return steps if steps <= min(most, _MOST_STEPS) else min(max(most, _FEWEST_PIECES), _MOST_PIECES, steps)


def as_formula(
    model: FittedModel,
    *,
    scale: str | None = None,
    logged: Sequence[str] = (),
    bends: Sequence[NonlinearTerm] = (),
    dropped: Sequence[str] = (),
    more: Sequence[str] = (),
) -> dict[str, Any]:
    """Return the options that rescale the target, log or drop features, or add curves, products or `more`."""
    study, spec, given = model.study, model.spec, model.study.selection.formula

    def bare(name: str) -> str:
        is_coded = study.features[name].is_category and model.sample.table.columns[name].kind != "category"
        return f"C({quoted(name)})" if is_coded and name not in spec.categorical else quoted(name)

    def spelled(name: str) -> str:
        function = study.design.logged.get(name) or (name in logged and study.features[name].logarithm)
        return f"{function}({quoted(name)})" if function else bare(name)

    def factor(node: Node) -> str:
        return spelled(node.value) if node.op == "column" else factor_text(node)

    def powers(name: str, degree: int) -> list[str]:
        return [f"I({spelled(name)}^{power})" for power in range(2, degree + 1)]

    change: dict[str, Any] = {"target": None, "features": (), "degree": 1}
    # A spline contains the straight line.
    splined = [bend["features"][0] for bend in bends if bend["shape"] in ("spline", "pieces")]
    has_dot = given is not None and len(given.named) < len(given.variables) and not dropped
    if has_dot or (not given and len(study.features) > _MOST_SPELLED and not spec.features and spec.degree == 1):
        start, *added = (sides(spec.formula)[1] if spec.formula else ".").split(" + ")
        removed = [term for term in (*map(quoted, logged), *map(spelled, splined)) if term not in added]
        if start.startswith("."):
            terms = [" - ".join([start, *removed]), *added, *map(spelled, logged)]
        else:
            terms = [" - ".join([" + ".join([start, *added]), *map(quoted, logged), *map(spelled, splined)])]
            terms += map(spelled, logged)
        unused = [name for name, reason in study.selection.set_aside.items() if reason in ("too many gaps", "constant")]
        change["exclude"] = tuple(dict.fromkeys((*spec.exclude, *unused)))
    elif given:
        terms = [":".join(map(factor, term)) for term in given.without(dropped).terms]
        terms += [] if given.intercept else ["0"]
        references = {node.variables[0]: node.value for node in given.nodes if node.op == "C" and node.value}
        change["reference"] = {**spec.reference, **references}
    else:
        highest = {term.variables[0]: term.factors[0][1] for term in study.design.terms if term.factors}
        terms = [term for name in study.features for term in (spelled(name), *powers(name, highest[name]))]
    terms = [term for term in terms if term not in map(spelled, splined)] + [*more]
    for bend in bends:
        first, shape = bend["features"][0], bend["shape"]
        if shape == "interaction":
            terms.append(":".join(map(spelled, bend["features"])))
        elif shape == "spline":
            terms.append(f"ns({spelled(first)}, {SPLINE_DF})")
        elif shape == "pieces":
            terms.append(f"pieces({spelled(first)}, {pieces_for(study, first)})")
        else:
            terms += powers(first, _DEGREES[shape])
    if spec.earlier_formulas:
        # Added as one more formula, it is fitted on the same rows as the others.
        change["earlier_formulas"] = spec.formulas
    target = sides(spec.formula)[0] if spec.formula else quoted(study.target.name)
    left = f"{scale}({target})" if scale else target
    return {**change, "formula": f"{left} ~ {' + '.join(dict.fromkeys(terms)) or '1'}"}
