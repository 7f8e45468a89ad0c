"""What page one says of several formulas: how one coefficient fares across them, and which steps improve the fit."""

from collections.abc import Iterator, Sequence

from regreport.report.phrases import words
from regreport.report.sections.coefficient_table import estimate_text, stated_interval
from regreport.report.sections.specifications.table import left_side, number
from regreport.report.sections.specifications.terms import (
    ModelTerms,
    TermRow,
    asked_about,
    ratio_texts,
    rows_of,
    term_name,
)
from regreport.report.text import Text, Value, listing, say
from regreport.report.text.numbers import or_nan, p_phrase
from regreport.results.records import Coefficient, Results, Specification


def comparison(results: Results) -> Text:
    if not (specifications := results["specifications"]):
        return None
    opening = say(
        "specifications.compared",
        count=len(specifications),
        rows=words.fitted_rows(results),
        has_gaps=any(drop["kind"] == "missing" for drop in results["data"]["dropped"]),
        last=number(len(specifications) - 1),
    )
    return [opening, *_followed(results), *_steps(results)]


def _followed(results: Results) -> Iterator[Text]:
    """Follow the first term asked about, or else of the first model, that means the same in the main model."""
    specifications = results["specifications"]
    models = [ModelTerms.of(each) for each in specifications]
    asked = asked_about(results)
    for row in rows_of(results, models):
        if not (row.feature in asked if asked else row.key in models[0].coefficients):
            continue
        found = {
            position: model.coefficients[row.key]
            for position, (each, model) in enumerate(zip(specifications, models, strict=True))
            if _is_readable(row, each, model) and _meaning(row, each) == _meaning(row, specifications[-1])
        }
        if len(found) > 1 and len(models) - 1 in found:
            yield from _across_models(results, row, found)
            return


def _is_readable(row: TermRow, specification: Specification, model: ModelTerms) -> bool:
    if row.term not in specification["lone_terms"] or row.of_class or model.is_unbounded(row):
        return False
    return row.key in model.coefficients and model.coefficients[row.key]["stated_p_value"] is not None


def _meaning(row: TermRow, specification: Specification) -> tuple[str, str | None]:
    inference = specification["inference"]
    return left_side(specification), inference["reference_levels"].get(row.feature or "") if inference else None


def _across_models(results: Results, row: TermRow, found: dict[int, Coefficient]) -> Iterator[Text]:
    first, last = min(found), max(found)
    start, end = (_value(results, found[position]) for position in (first, last))
    yield say(
        "specifications.course",
        size=words.ratio_kind(results) or "coefficient",
        term=term_name(results, row.term),
        start=start,
        first=number(first),
        end=end,
        last=number(last),
    )
    intervals = {position: stated_interval(coefficient) for position, coefficient in found.items()}
    above = [position for position, (low, _) in intervals.items() if low > 0]
    below = [position for position, (_, high) in intervals.items() if high < 0]
    values: dict[str, Value] = {"level": words.level(results), "none": "1" if words.ratio_kind(results) else "0"}
    values["is_all"] = len(found) == len(results["specifications"])
    if above and below:
        yield say("specifications.reverses", above=_numbers(above), below=_numbers(below), **values)
    elif not (clear := above or below):
        yield say("specifications.never-clear", models=_numbers(list(found)), **values)
    elif unclear := [position for position in found if position not in clear]:
        yield say("specifications.partly-clear", clear=_numbers(clear), unclear=_numbers(unclear), **values)
    else:
        yield say("specifications.always-clear", models=_numbers(clear), **values)


def _value(results: Results, coefficient: Coefficient) -> str:
    return (
        ratio_texts(results, coefficient)[0]
        if words.ratio_kind(results)
        else estimate_text(results, coefficient, is_exact=False)
    )


def _numbers(positions: Sequence[int]) -> Text:
    return listing(map(number, positions))


def _steps(results: Results) -> Iterator[Text]:
    """Say which steps between models change the fit, judged only by the test on the stated errors."""
    specifications, alpha = results["specifications"], 1 - results["settings"]["level"]
    steps: dict[str, list[Text]] = {"better": [], "no-better": [], "worse": [], "no-worse": []}
    for position, each in enumerate(specifications):
        if test := each["stated_test"]:
            change = "better" if each["relation"] == "adds" else "worse"
            step = say("specifications.step", model=position + 1, p=p_phrase(test["p_value"]))
            steps[change if or_nan(test["p_value"]) < alpha else f"no-{change}"].append(step)
    for change, found in steps.items():
        if found:
            yield say(f"specifications.fits-{change}", models=listing(found))
