"""Residual plots, every check with its evidence, and the most influential rows."""

from collections.abc import Iterator, Sequence

from regreport.inference.diagnostics import SHAPIRO_ROWS
from regreport.report import words
from regreport.report.blocks import Block, Figure, Paragraph, Table
from regreport.report.charts.chart import Chart
from regreport.report.findings import advice, consequence, evidence
from regreport.report.numbers import count, exists, p_phrase, significant
from regreport.report.text import Text, commas, listing, say
from regreport.results.records import Diagnostics, Results

_FLAGGED = ("fail", "caution")
# The checks whose findings show in the residual plots, in the order of the panels' captions.
_VISIBLE = ("linearity", "constant_variance", "normality", "influence")


def diagnostics(results: Results) -> Iterator[Block]:
    yield Figure("residuals", _residuals_caption(results))
    yield Figure("suspects", _suspects_caption)
    yield from _checks(results)
    sampled = results["samples"]["subsample_rows"]
    if sampled < results["data"]["rows_used"]:
        yield Paragraph(say(f"diagnostics.sampled-{results['task']}", rows=sampled), role="note")
    found = results["diagnostics"]
    if found and found["top_cooks"]:
        yield _influential_rows(results, found)
    if found and exists(found["durbin_watson"]):
        yield Paragraph(_usual_tests(results, found), role="note")


def _residuals_caption(results: Results) -> Text:
    sentences: list[Text] = [say(f"diagnostics.residuals-{results['task']}")]
    if not results["data"]["classes"]:
        flagged = {check["id"] for check in results["checks"] if check["status"] in _FLAGGED}
        if seen := [say(f"diagnostics.seen-{check}") for check in _VISIBLE if check in flagged]:
            sentences.append(say("diagnostics.seen", faults=listing(seen)))
    return [*sentences, say("diagnostics.row-numbers"), words.drawn_sample(results)]


def _suspects_caption(charts: Sequence[Chart]) -> Text:
    return say("diagnostics.suspects", features=listing(chart.x.label for chart in charts))


def _checks(results: Results) -> Iterator[Block]:
    """A paragraph for each that found something, and a table of the rest."""
    rows = []
    for check in results["checks"]:
        name, status = words.check_name(check["id"]), words.status(check["status"])
        if check["status"] in _FLAGGED:
            opening = say("diagnostics.flagged", check=name, status=status)
            yield Paragraph([opening, evidence(results, check), consequence(results, check), advice(results, check)])
        else:
            rows.append([name, status, evidence(results, check)])
    head = [say(f"diagnostics.head-{name}") for name in ("check", "result", "evidence")]
    yield Table(say("diagnostics.other-checks"), head, rows, text_columns=(0, 1, 2))


def _influential_rows(results: Results, found: Diagnostics) -> Table:
    is_studentized = not results["data"]["classes"]
    names = ["place", "row", "cooks", "leverage"]
    if is_studentized:
        names.append("studentized")
    rows = []
    for row in found["top_cooks"]:
        cells = [words.place(results, row["row"]), count(row["row"])]
        cells += [significant(row["cooks_distance"], 2), significant(row["leverage"], 2)]
        if is_studentized:
            cells.append(significant(row["studentized_residual"]))
        rows.append(cells)
    return Table(say("diagnostics.influential-rows"), [say(f"diagnostics.head-{name}") for name in names], rows)


def _usual_tests(results: Results, found: Diagnostics) -> Text:
    by_name = {"breusch_pagan": found["breusch_pagan"], "reset": found["reset"], "shapiro": found["shapiro"]}
    tests = [
        say(
            f"diagnostics.test-{name}",
            statistic=significant(test["statistic"]),
            p=p_phrase(test["p_value"]),
            sampled=results["data"]["rows_used"] > SHAPIRO_ROWS,
            rows=SHAPIRO_ROWS,
        )
        for name, test in by_name.items()
        if test
    ]
    statistic = significant(found["durbin_watson"])
    tests.append(say("diagnostics.durbin-watson", statistic=statistic, timed=bool(results["data"]["time"])))
    return say("diagnostics.usual-tests", tests=commas(tests))
