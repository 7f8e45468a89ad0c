"""The choices of what to draw, on which a chart and its caption must agree."""

from typing import Literal, NamedTuple

from regreport.findings.question.records import Effect
from regreport.report.phrases import effects, words
from regreport.report.phrases.claims import goes_one_way, is_reversed
from regreport.report.text.numbers import exists
from regreport.results.records import Claim, Model, Part, Results
from regreport.results.records.held_out import Ranking
from regreport.results.views import decisions_of, effects_of, leads_with_forecast
from regreport.spec.settings import PENALIZED_MODELS

MOST_FINDINGS, MOST_ASSUMPTIONS = 3, 5
# Beneath three findings, the runners-up and the assumptions share this many lines.
_LINES, _FOR_FINDING, _MOST_RUNNERS_UP = 10, 7, 5
_MOST_SYMPTOMS = 3
_CURVES_IN_ROW = 3


class Symptom(NamedTuple):
    """A plot of the plain model that shows why a decision was taken."""

    kind: Literal["size", "leak", "spread", "outliers", "shape"]
    # The x-axis shows this column, or the fitted values if it is None.
    column: str | None = None


def leading_claims(reported: Results) -> list[Claim]:
    """Return the findings of page one. A slight or minor one stands there only where there is no other."""
    if reported["effects"] or words.is_survival(reported) or leads_with_forecast(reported):
        return []
    sized = [each for each in reported["claims"] if each["comparisons"] or each["kind"] == "unit"]
    return ([each for each in sized if {"slight", "minor"}.isdisjoint(each["caveats"])] or sized)[:MOST_FINDINGS]


def listed_runners_up(reported: Results) -> list[str]:
    """Return the features that page one sizes beneath its findings, as far as the assumptions leave room."""
    if not (leading := leading_claims(reported)):
        return []
    told = {name for claim in leading for name in (claim["feature"], claim["partner"])}
    # A small claim's bends and subgroups depend most on the model's form.
    told |= {each["feature"] for each in reported["claims"] if "minor" in each["caveats"] and not goes_one_way(each)}
    # A weak sign that the rows do not even show is left to the next page.
    told |= {each["feature"] for each in reported["verdict"]["tentative"] if is_reversed(each)}
    names = [name for name in reported["verdict"].get("runners_up", []) if name not in told]
    assumed = min(len(reported["reported"]["assumptions"]), MOST_ASSUMPTIONS)
    taken = 1.5 * assumed + sum(map(_further_lines, leading)) + bool(reported["verdict"]["relation"])
    lines = int(_LINES + _FOR_FINDING * (MOST_FINDINGS - len(leading)) - taken)
    return names[: max(min(_MOST_RUNNERS_UP, lines), 1)]


def _further_lines(claim: Claim) -> float:
    """Estimate how much taller than its smallest chart a finding is, in lines."""
    sentences = bool(claim["together_with"]) + (claim["basis"] == "alone" or "unlike" in claim["caveats"])
    return max(len(claim.get("other_levels", ())) - 1, sentences * len(claim["comparisons"]) / 2)


class AnswerPart(NamedTuple):
    kind: Literal["overall", "subgroups", "periods", "crude"]
    effect: Effect


def parts_of_answer(reported: Results) -> list[AnswerPart]:
    """Return what page one tells of the effects, each part beside a chart."""
    asked, parts = effects_of(reported), list[AnswerPart]()
    for effect in asked:
        own = [AnswerPart("overall", effects.over_subgroups(effect))]
        if effects.periods_of(reported, effect):
            own = [AnswerPart("periods", effect)]
        elif effect["by"]:
            subgroups = AnswerPart("subgroups", effect)
            if effects.is_in_time(effect) or not effects.main_contrast(effect):
                own = [subgroups]
            else:
                own.insert(0 if effects.differs(reported, effect) else 1, subgroups)
        elif (contrast := effects.main_contrast(effect)) and effect["adjusters"] and not effects.turning_point(effect):
            crude = effects.matching_contrast(contrast, effect["crude"])
            own += [AnswerPart("crude", effect)] if crude and exists(crude["low"]) and exists(contrast["low"]) else []
        parts += own if len(asked) == 1 else own[:1]
    return parts[:MOST_FINDINGS]


def drawn_part(results: Results) -> Part | None:
    """Return the held-out part whose predictions are drawn beside the models' errors."""
    parts = results["comparison"]["parts"]
    return next((part for part in reversed(parts) if part != "train"), None)


def drawn_ranking(compared: Results) -> Ranking | None:
    """Return the gains and thresholds, unless the featured model gives every row the same probability."""
    comparison = compared["comparison"]
    return None if comparison["featured"] == "baseline" else comparison["ranking"]


def drawn_additive(results: Results) -> Model | None:
    """Return the additive model if it is recommended or requested."""
    model = next((each for each in results["models"] if "additive" in each), None)
    if model is None:
        return None
    is_asked_for = bool({"additive", "all"} & set(results["settings"]["models"]))
    return model if results["recommended"] == "additive" or is_asked_for else None


def shows_shrinkage(results: Results) -> bool:
    """Tell whether the penalized coefficients are of interest: a penalty was asked for, or is recommended."""
    named = {*results["settings"]["models"], results["settings"]["use"], results["recommended"]}
    return results["settings"]["alpha"] is not None or not named.isdisjoint({"all", *PENALIZED_MODELS})


def most_curves(results: Results) -> int:
    """Return how many of the additive model's curves to draw: one row of them, unless it was asked for."""
    return 12 if {"additive", "all"} & set(results["settings"]["models"]) else _CURVES_IN_ROW


def symptoms(results: Results) -> list[Symptom]:
    """Return the plots that show why decisions were taken. `results` must describe the plain model."""
    data = results["data"]
    has_residuals = results["inference"] is not None and not words.is_exact(results)
    found: list[Symptom] = []
    for decision in decisions_of(results):
        kind, subjects = decision["kind"], decision["subjects"]
        column = next((name for name in subjects if name in data["features"]), None)
        if kind in ("exposure", "trials", "leak") and column:
            found.append(Symptom("leak" if kind == "leak" else "size", column))
        elif not has_residuals or decisions_of(results, "frequency"):
            continue
        elif kind == "outliers":
            found.append(Symptom("outliers"))
        elif (kind in ("family", "failures") and not data["classes"]) or (
            kind == "logs" and data["target"] in subjects
        ):
            found.append(Symptom("spread"))
        elif (
            kind in ("logs", "codes", "curve") and column and words.named(data["columns"], column)["role"] == "numeric"
        ):
            found.append(Symptom("shape", column))
    if Symptom("outliers") in found:
        # The outlier plot and the spread plot are the same plot.
        found = [each for each in found if each.kind != "spread"]
    return list(dict.fromkeys(found))[:_MOST_SYMPTOMS]
