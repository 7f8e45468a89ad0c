"""The plain fit's coefficients and overall statistics, which Markdown and LaTeX share with the report."""

import math
from collections.abc import Iterator

from regreport.report import words
from regreport.report.blocks import Table
from regreport.report.numbers import (
    LARGEST_IN_TABLE,
    count,
    exp,
    given,
    in_table,
    or_nan,
    p_value,
    ratios,
    share,
    significant,
)
from regreport.report.text import Text, say
from regreport.results.records import Coefficient, Results
from regreport.results.records.inference import Term

_MOST_TERMS, _MOST_ALIASED = 500, 50
# In an exact fit, a coefficient within so many of its standard errors of zero is rounding.
_ROUNDING_ERRORS = 100
_FEWEST_DIGITS, _MOST_DIGITS = 3, 8


def shown_estimate(coefficient: Coefficient, is_exact: bool) -> float:
    estimate = coefficient["estimate"]
    return 0.0 if is_exact and abs(estimate) <= _ROUNDING_ERRORS * or_nan(coefficient["std_error"]) else estimate


def estimate_text(coefficient: Coefficient, is_exact: bool, signed: bool = True) -> str:
    estimate = shown_estimate(coefficient, is_exact)
    if not signed:
        estimate = abs(estimate)
    return significant(estimate, 10, trim=True) if is_exact else in_table(estimate, _digits(coefficient))


def _digits(coefficient: Coefficient) -> int:
    """Enough to reach the second digit of the standard error."""
    estimate, error = abs(coefficient["estimate"]), coefficient["std_error"]
    if not estimate or not error:
        return _FEWEST_DIGITS
    needed = math.floor(math.log10(estimate)) - math.floor(math.log10(error)) + 2
    return min(max(needed, _FEWEST_DIGITS), _MOST_DIGITS)


def step_of(results: Results, term: str) -> float:
    """A round amount of a numeric feature to quote an effect for; 1 for any other term."""
    data = results["data"]
    return words.named(data["columns"], term)["step"] if term in data["features"] else 1.0


def coefficient_table(results: Results) -> Table:
    inference = words.plain_fit(results)
    is_exact = inference["exact"]
    rows = list(_rows(results))
    rows += [[term, say("tables.aliased", is_exact=is_exact)] for term in inference["aliased"][:_MOST_ALIASED]]
    return Table(_caption(results), _head(results), rows, narrow=is_exact)


def _caption(results: Results) -> Text:
    data, inference = results["data"], words.plain_fit(results)
    rows, total = inference["rows"], len(inference["coefficients"])
    if classes := data["classes"]:
        outcome = f"{data['target']} = {classes[1]}" if len(classes) == 2 else data["target"]
        is_firth = words.is_firth(results)
        sentences = [say("tables.log-odds", outcome=outcome, baseline=classes[0], is_firth=is_firth, rows=rows)]
    else:
        key = "tables.weighted" if results["settings"]["weights"] else "tables.ordinary"
        sentences = [say(key, target=words.fitted_target(results), rows=rows)]
    if not inference["exact"]:
        sentences.append(say("tables.robust-kind", kind=inference["robust_kind"], name=words.robust_errors(results)))
        sentences.append(say("tables.per-explained" if classes else "tables.standardised-explained"))
    if total > _MOST_TERMS:
        sentences.append(say("tables.first-terms", shown=_MOST_TERMS, total=total))
    return sentences


def _head(results: Results) -> list[Text]:
    head: list[Text] = [say("tables.term"), say("tables.estimate")]
    if words.plain_fit(results)["exact"]:
        return head
    interval = say("tables.interval", level=words.level(results))
    tests = [say("tables.p"), say("tables.robust-error"), say("tables.robust-p")]
    if results["data"]["classes"]:
        columns = [say("tables.per"), say("tables.odds-ratio"), interval, *tests]
    else:
        columns = [interval, *tests, say("tables.standardised")]
    return [*head, say("tables.error"), *columns, say("tables.vif")]


def _rows(results: Results) -> Iterator[list[Text]]:
    """With several classes, the terms come once for each."""
    inference, classes = words.plain_fit(results), results["data"]["classes"] or []
    terms, references = inference["terms"], inference["reference_levels"]
    inflation = _inflation(results)
    opened: set[str] = set()
    for position, coefficient in enumerate(inference["coefficients"][:_MOST_TERMS]):
        column = position % len(terms)
        if column == 0 and len(terms) < len(inference["coefficients"]):
            yield [say("tables.class-against", name=coefficient["class"], baseline=classes[0])]
            opened = set()
        feature = terms[column]["feature"] or ""
        opens_feature = bool(feature) and feature not in opened
        opened.add(feature)
        if opens_feature and feature in references:
            yield [f"{feature}[{references[feature]}]", say("tables.reference-level")]
        row: list[Text] = [coefficient["term"], estimate_text(coefficient, inference["exact"])]
        if not inference["exact"]:
            row += _uncertainty(results, coefficient, terms[column])
            row.append(inflation.get(feature) if opens_feature else None)
        yield row


def _inflation(results: Results) -> dict[str, str]:
    """Each feature's variance inflation per column, which needs an intercept."""
    diagnostics = results["diagnostics"]
    if not diagnostics or not words.plain_fit(results)["intercept"]:
        return {}
    return {
        entry["feature"]: significant(or_nan(entry["gvif"]) ** (1 / entry["df"]), 2, largest=1e5)
        for entry in diagnostics["vif"]
    }


def _uncertainty(results: Results, coefficient: Coefficient, term: Term) -> list[Text]:
    error, is_intercept = in_table(coefficient["std_error"]), term["feature"] is None
    tests = [
        p_value(coefficient["p_value"]),
        in_table(coefficient["robust_std_error"]),
        p_value(coefficient["robust_p_value"]),
    ]
    if results["data"]["classes"]:
        odds = [None, None, None] if is_intercept else _odds_ratio(results, coefficient)
        return [error, *odds, *tests]
    interval = words.span(coefficient["ci_low"], coefficient["ci_high"], LARGEST_IN_TABLE)
    return [error, interval, *tests, None if is_intercept else significant(term["standardised"], 2)]


def _odds_ratio(results: Results, coefficient: Coefficient) -> list[Text]:
    """The amount that it is for, the ratio and its interval."""
    step = step_of(results, coefficient["term"])
    log_odds = (coefficient["estimate"], coefficient["ci_low"], coefficient["ci_high"])
    ratio, low, high = ratios(*(exp(step * or_nan(each)) for each in log_odds))
    amount = given(step) if coefficient["term"] in results["data"]["features"] else None
    return [amount, ratio, words.between(low, high)]


def fit_statistics(results: Results) -> Iterator[Table]:
    fit = words.plain_fit(results)
    if fit["exact"]:
        return
    statistics: list[tuple[Text, Text]]
    if results["data"]["classes"]:
        caption = say("tables.whole-fit-by-likelihood")
        statistics = [
            (say("tables.deviance"), in_table(fit["deviance"], 4)),
            (say("tables.null-deviance"), in_table(fit["null_deviance"], 4)),
            (say("tables.p"), p_value(fit["lr_p_value"])),
            (words.metric_name("auc"), share(fit["auc"])),
        ]
    else:
        caption = say("tables.whole-fit" if fit["intercept"] else "tables.whole-fit-through-origin")
        degrees = say("tables.both-df", model=count(fit["df_model"]), residual=count(fit["df_residual"]))
        statistics = [
            (words.metric_name("r2"), share(fit["r2"])),
            (say("tables.adjusted-r2"), share(fit["adj_r2"])),
            (say("tables.residual-sd"), in_table(fit["sigma"])),
            (say("tables.f"), in_table(fit["f_statistic"])),
            (say("tables.df"), degrees),
            (say("tables.p"), p_value(fit["f_p_value"])),
        ]
    statistics += [(say("tables.aic"), in_table(fit["aic"], 4)), (say("tables.bic"), in_table(fit["bic"], 4))]
    head, row = zip(*statistics, strict=True)
    yield Table(caption, head, [row], text_columns=())
