"""The plain fit: its equation, its tables, and figures of its coefficients and curves."""

from collections.abc import Iterator, Sequence
from functools import partial

from regreport.report import words
from regreport.report.blocks import Block, Figure, Paragraph, Table
from regreport.report.charts.chart import Chart
from regreport.report.numbers import LARGEST_IN_TABLE, count, given, in_table, p_value
from regreport.report.sections.coefficient_table import (
    coefficient_table,
    estimate_text,
    fit_statistics,
    shown_estimate,
    step_of,
)
from regreport.report.text import Joined, Text, emphasis, say
from regreport.results.records import Inference, Results
from regreport.spec.scales import SCALES

_MOST_IN_EQUATION = 14
# A longer term may move to the next line without its coefficient.
_LONG_TERM = 20
_MOST_JOINT_TESTS = 60
_MOST_MARGINAL_EFFECTS = 45
_NO_BREAK = "\u00a0"


def coefficients(results: Results) -> Iterator[Block]:
    inference = results["inference"]
    if inference is None:
        return
    if not _has_several_equations(inference):
        yield Paragraph(_equation(results, inference), role="equation")
    if results["claims_read_after"]:
        yield Paragraph(say("coefficients.plain-fit"))
    yield Paragraph(_reading_of_logs(results))
    yield coefficient_table(results)
    if not inference["exact"] and any(each["robust_std_error"] is None for each in inference["coefficients"]):
        yield Paragraph(say("coefficients.no-robust-error"), role="note")
    yield from fit_statistics(results)
    yield from _joint_tests(results, inference)
    yield Figure("sole_fit", _sole_fit_caption(results, inference))
    yield Figure("coefficients", partial(_coefficients_caption, results, inference))
    yield Figure("effects", say("coefficients.effects", level=words.level(results)))
    if inference.get("marginal_effects"):
        yield _marginal_effects(results, inference)


def _has_several_equations(inference: Inference) -> bool:
    """One for each class but the baseline."""
    return len(inference["coefficients"]) > len(inference["terms"])


def _equation(results: Results, inference: Inference) -> Text:
    data = results["data"]
    left: Text = data["target"]
    if data["classes"]:
        left = say("coefficients.log-odds")
    elif data["target_scale"]:
        left = words.fitted_target(results)
    parts: list[Text] = [left, " ="]
    for position, coefficient in enumerate(inference["coefficients"][:_MOST_IN_EQUATION]):
        is_negative = shown_estimate(coefficient, inference["exact"]) < 0
        if position == 0:
            parts.append(" −" if is_negative else " ")
        else:
            parts += [" −" if is_negative else " +", _NO_BREAK]
        parts.append(estimate_text(coefficient, inference["exact"], signed=False))
        if position > 0 or not inference["intercept"]:
            term = coefficient["term"]
            parts += [" " if len(term) > _LONG_TERM else _NO_BREAK, emphasis(term)]
    if len(inference["coefficients"]) > _MOST_IN_EQUATION:
        parts.append(" + …")
    return Joined(parts)


def _reading_of_logs(results: Results) -> Text:
    scale, target = results["data"]["target_scale"], results["data"]["target"]
    if scale == "log":
        return say("coefficients.natural-log", target=target)
    if scale and SCALES[scale].log_base:
        return say("coefficients.other-log", target=target, base=given(SCALES[scale].log_base))
    return None


def _joint_tests(results: Results, inference: Inference) -> Iterator[Table]:
    joint = [test for test in inference["anova_type2"] if test["df"] > 1]
    if not joint:
        return
    statistic = say("coefficients.head-wald" if results["data"]["classes"] else "coefficients.head-f")
    head = [
        say("coefficients.head-feature"),
        say("coefficients.head-coefficients"),
        statistic,
        say("coefficients.head-p"),
    ]
    rows = [
        [test["feature"], count(test["df"]), in_table(test["statistic"]), p_value(test["p_value"])]
        for test in joint[:_MOST_JOINT_TESTS]
    ]
    yield Table(say("coefficients.joint-tests"), head, rows, narrow=True)


def _sole_fit_caption(results: Results, inference: Inference) -> Text:
    level = words.level(results)
    if results["data"]["classes"]:
        has_band = not _has_several_equations(inference)
        return say(
            "coefficients.sole-probability", banded=has_band, level=level, feature=results["data"]["sole_feature"]
        )
    bends = words.check_of(results, "linearity")["status"] == "fail"
    return [
        say("coefficients.sole-fit", level=level),
        say("coefficients.sole-fit-bends" if bends else "coefficients.sole-fit-sound"),
        words.drawn_sample(results),
    ]


def _coefficients_caption(results: Results, inference: Inference, charts: Sequence[Chart]) -> Text:
    equations = len(inference["coefficients"]) // len(inference["terms"])
    slopes = equations * sum(term["feature"] is not None for term in inference["terms"])
    drawn = len(charts[0].y.names or ())
    shown = say("coefficients.odds-ratios" if results["data"]["classes"] else "coefficients.standardised")
    if drawn < slopes:
        shown = say("coefficients.largest", sizes=shown, drawn=drawn, total=slopes)
    intervals = say("coefficients.intervals", sizes=shown, level=words.level(results))
    if len(charts) == 1:
        return intervals
    return say("coefficients.intervals-and-ranking", intervals=intervals, strongest=inference["ranking"][0])


def _marginal_effects(results: Results, inference: Inference) -> Table:
    by_class = _has_several_equations(inference)
    rows = []
    for effect in inference["marginal_effects"][:_MOST_MARGINAL_EFFECTS]:
        estimate, low, high = effect["estimate"], effect["ci_low"], effect["ci_high"]
        if estimate is None:
            continue
        step = step_of(results, effect["term"])
        points, low, high = (None if value is None else 100 * step * value for value in (estimate, low, high))
        names = [effect["term"], effect["class"]] if by_class else [effect["term"]]
        per = given(step) if effect["term"] in results["data"]["features"] else ""
        rows.append(
            [*names, per, in_table(points), words.span(low, high, LARGEST_IN_TABLE), p_value(effect["p_value"])]
        )
    name_columns = ("feature", "class") if by_class else ("feature",)
    head = [
        say(f"coefficients.head-{name}", level=words.level(results))
        for name in (*name_columns, "per", "points", "interval", "p")
    ]
    caption = say("coefficients.marginal-effects", by_class=by_class, event=words.event(results))
    return Table(caption, head, rows, text_columns=range(len(name_columns)))
