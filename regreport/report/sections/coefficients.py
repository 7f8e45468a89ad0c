"""The reported model's equation, tables and figures, and then the plain model's tables."""

from collections.abc import Iterator, Sequence
from functools import partial

from regreport.report.blocks import Block, Figure, Heading, Paragraph, Table
from regreport.report.charts.chart import Chart
from regreport.report.phrases import words
from regreport.report.sections.coefficient_table import (
    estimate_text,
    plain_tables,
    reported_tables,
    shown_estimate,
    stated_interval,
    step_of,
)
from regreport.report.sections.fit_statistics import is_tested_by_f
from regreport.report.sections.specifications.table import specification_tables
from regreport.report.text import Joined, Text, capitalised, emphasis, say
from regreport.report.text.numbers import count, given, p_value
from regreport.report.text.table_numbers import TableNumbers
from regreport.results.records import Inference, Results
from regreport.results.views import as_reported, decisions_of
from regreport.spec.scales import SCALES

_MOST_IN_EQUATION = 14
# A longer term may move to the next line without its coefficient.
_LONG_TERM = 20
_MOST_JOINT_TESTS = 60
_MOST_MARGINAL_EFFECTS = 45
_NO_BREAK = "\u00a0"


def coefficients(results: Results) -> Iterator[Block]:
    reported = as_reported(results)
    if side_by_side := list(specification_tables(results)):
        yield from side_by_side
        yield Heading(say("coefficients.main-model", number=len(results["specifications"])))
    if inference := reported["inference"]:
        if words.is_survival(reported):
            yield Paragraph(say("coefficients.survival"))
        if not _has_several_equations(inference):
            yield Paragraph(_equation(reported, inference), role="equation")
        yield Paragraph(_reading_of_logs(reported))
        yield from reported_tables(results)
        yield from _details(reported, inference)
    if tables := list(plain_tables(results)):
        yield Heading(say("coefficients.plain-model"))
        yield from tables
        yield Paragraph(say("coefficients.plain-fit"), role="note")


def _details(results: Results, inference: Inference) -> Iterator[Block]:
    unbounded = inference.get("unbounded", [])
    if unbounded:
        yield Paragraph(say("coefficients.unbounded"), role="note")
    finite = [each for each in inference["coefficients"] if each["term"] not in unbounded]
    if not inference["exact"] and any(each["robust_std_error"] is None for each in finite):
        yield Paragraph(say("coefficients.no-robust-error"), role="note")
    yield from _joint_tests(results, inference)
    yield Figure("sole_fit", _sole_fit_caption(results, inference))
    yield Figure("coefficients", partial(_coefficients_caption, results, inference))
    yield Figure("effects", say("coefficients.effects", level=words.level(results)))
    yield Figure("levels", say("coefficients.levels", target=results["data"]["target"]))
    if inference.get("marginal_effects"):
        yield _marginal_effects(results, inference)


def _has_several_equations(inference: Inference) -> bool:
    """Tell whether the fit has one equation for each class but the baseline."""
    return len(inference["coefficients"]) > len(inference["terms"])


def _equation(results: Results, inference: Inference) -> Text:
    parts: list[Text] = [_left_side(results), " ="]
    for position, coefficient in enumerate(inference["coefficients"][:_MOST_IN_EQUATION]):
        is_negative = shown_estimate(coefficient, inference["exact"]) < 0
        if position == 0:
            parts.append(" −" if is_negative else " ")
        else:
            parts += [" −" if is_negative else " +", _NO_BREAK]
        parts.append(estimate_text(results, coefficient, inference["exact"], signed=False))
        if position > 0 or not inference["intercept"]:
            term = coefficient["term"]
            parts += [" " if len(term) > _LONG_TERM else _NO_BREAK, emphasis(term)]
    if len(inference["coefficients"]) > _MOST_IN_EQUATION:
        parts.append(" + …")
    if exposure := results["settings"]["exposure"]:
        parts += [" +", _NO_BREAK, emphasis(f"log({exposure})")]
    for column in inference["absorbed"]:
        parts += [" +", _NO_BREAK, say("coefficients.own-level", column=emphasis(column))]
    if "thresholds" in inference:
        parts += [" −", _NO_BREAK, emphasis(say("coefficients.threshold"))]
    return Joined(parts)


def _left_side(results: Results) -> Text:
    data = results["data"]
    if "event_level" in data:
        return say("coefficients.log-odds-above", target=data["target"])
    if results["scale"] == "log_odds":
        return (
            say("coefficients.log-odds") if data["classes"] else say("coefficients.log-odds-of", target=data["target"])
        )
    if results["scale"] == "log_rate":
        return say("coefficients.log-mean", target=data["target"])
    return words.fitted_target(results) if data["target_scale"] else data["target"]


def _reading_of_logs(results: Results) -> Text:
    scale, target = results["data"]["target_scale"], results["data"]["target"]
    if scale in ("log", "log1p"):
        return say("coefficients.natural-log", target=target if scale == "log" else f"(1 + {target})")
    if scale and SCALES[scale].log_base:
        return say("coefficients.other-log", target=target, base=given(SCALES[scale].log_base))
    return None


def _joint_tests(results: Results, inference: Inference) -> Iterator[Table]:
    joint = [test for test in inference["anova_type2"] if test["df"] > 1]
    if not joint:
        return
    statistic = say("coefficients.head-f" if is_tested_by_f(inference) else "coefficients.head-wald")
    head = [
        say("coefficients.head-feature"),
        say("coefficients.head-coefficients"),
        statistic,
        say("coefficients.head-p"),
    ]
    rows = [
        [
            test["feature"],
            count(test["df"]),
            TableNumbers.of(results).value(test["statistic"]),
            p_value(test["p_value"]),
        ]
        for test in joint[:_MOST_JOINT_TESTS]
    ]
    caution = say("coefficients.joint-tests-too-sure") if inference["errors"] != "classical" else None
    yield Table([say("coefficients.joint-tests"), caution], head, rows, narrow=True)


def _sole_fit_caption(results: Results, inference: Inference) -> Text:
    level = words.level(results)
    if results["data"]["classes"]:
        has_band = len(results["data"]["classes"]) == 2
        return say(
            "coefficients.sole-probability", banded=has_band, level=level, feature=results["data"]["sole_feature"]
        )
    if words.ratio_kind(results):
        return [say("coefficients.sole-mean", level=level), words.drawn_sample(results)]
    bends = words.check_of(results, "linearity")["status"] == "fail"
    return [
        say("coefficients.sole-fit", level=level),
        say("coefficients.sole-fit-bends" if bends else "coefficients.sole-fit-sound"),
        say("summary.outliers-drawn") if decisions_of(results, "outliers") else None,
        words.drawn_sample(results),
    ]


def _coefficients_caption(results: Results, inference: Inference, charts: Sequence[Chart]) -> Text:
    equations = len(inference["coefficients"]) // len(inference["terms"])
    slopes = equations * sum(term["feature"] is not None for term in inference["terms"])
    drawn = len(charts[0].y.names or ())
    shown = say(
        f"coefficients.ratios-{words.ratio_kind(results)}" if words.ratio_kind(results) else "coefficients.standardised"
    )
    if drawn < slopes:
        shown = say("coefficients.largest", sizes=shown, drawn=drawn, total=slopes)
    intervals = say("coefficients.intervals", sizes=shown, level=words.level(results))
    if len(charts) == 1:
        return capitalised(intervals)
    return say("coefficients.intervals-and-ranking", intervals=intervals, strongest=inference["ranking"][0])


def _marginal_effects(results: Results, inference: Inference) -> Table:
    by_class = _has_several_equations(inference)
    rows = []
    for effect in inference["marginal_effects"][:_MOST_MARGINAL_EFFECTS]:
        if (estimate := effect["estimate"]) is None:
            continue
        step = step_of(results, effect["term"])
        in_points = (100 * step * value for value in (estimate, *stated_interval(effect)))
        points, low, high = TableNumbers.of(results).together(*in_points)
        p = effect["stated_p_value"]
        names = [effect["term"], effect["class"]] if by_class else [effect["term"]]
        per = given(step) if effect["term"] in results["data"]["features"] else ""
        rows.append([*names, per, points, words.span(low, high), p_value(p)])
    name_columns = ("feature", "class") if by_class else ("feature",)
    head = [
        say(f"coefficients.head-{name}", level=words.level(results))
        for name in (*name_columns, "per", "points", "interval", "p")
    ]
    caption = [say("coefficients.marginal-effects", by_class=by_class, event=words.event(results))]
    return Table(caption, head, rows, text_columns=range(len(name_columns)))
