"""Table 1: each feature and the target, by the groups that an effect compares."""

from collections.abc import Iterator

from regreport.findings.question.records import Characteristic, Effect, Group
from regreport.report.blocks import Table
from regreport.report.phrases import words
from regreport.report.text import Text, say
from regreport.report.text.numbers import DASH, count, given, to_places, with_spread
from regreport.report.text.table_numbers import TableNumbers
from regreport.results.records import Results

# More groups than this are set as several tables, so that each fits the page.
_MOST_GROUPS = 5


def tables_one(reported: Results) -> Iterator[Table]:
    for effect in reported["effects"]:
        groups = len(effect["table_one"]["groups"])
        for first in range(0, groups, _MOST_GROUPS):
            yield _table(reported, effect, range(first, min(first + _MOST_GROUPS, groups)))


def _table(results: Results, effect: Effect, shown: range) -> Table:
    groups, described = effect["table_one"]["groups"], effect["table_one"]["characteristics"]
    own, has_gaps = [groups[k] for k in shown], any(group["analysed"] < group["cases"] for group in groups)
    size = say("effect.cases" if results["settings"]["frequency"] else "effect.rows")
    rows: list[list[Text]] = [[size, *(count(group["cases"]) for group in own), None]]
    if has_gaps:
        rows.append([_indented(say("effect.analysed")), *(count(group["analysed"]) for group in own), None])
    if unit := words.cluster_column(results):
        rows.append([say("effect.clusters", unit=unit), *(count(group["clusters"]) for group in own), None])
    rows += [row for each in described for row in _rows(results, each, shown)]
    is_cut = len(described) - 1 < len(effect["adjusters"]) and len(described) > 50
    caption = [
        say("effect.table-one", feature=effect["feature"]),
        say("effect.standardised", groups=len(groups)),
        say("effect.counts-rows", unit=unit, marked=any("by_cluster" in each for each in described)) if unit else None,
        say("effect.unweighted", column=weights) if (weights := results["settings"]["weights"]) else None,
        say("effect.with-gaps") if has_gaps else None,
        say("effect.some-features", shown=len(described) - 1) if is_cut else None,
    ]
    names = [_name(results, effect["feature"], group) for group in own]
    head = [say("effect.head-characteristic"), *names, say("effect.head-smd")]
    return Table(caption, head, rows, groups=[(None, 1), (effect["feature"], len(own)), (None, 1)], centred=True)


def _name(results: Results, feature: str, group: Group) -> Text:
    if "level" in group:
        return group["level"]
    low, high = (words.value_of(results, feature, end) for end in group["span"])
    return low if low == high else words.between(low, high)


def _indented(text: Text) -> Text:
    return say("effect.indented", text=text)


def _rows(results: Results, each: Characteristic, shown: range) -> Iterator[list[Text]]:
    label: Text = words.column_label(results, each["name"])
    if "by_cluster" in each:
        label = say("effect.by-cluster", name=label, unit=words.cluster_column(results))
    difference = each["standardised_difference"]
    smd = to_places(difference, max(TableNumbers.of(results).digits - 1, 2))
    if "levels" not in each:
        yield [label, *(_number(results, each, k) for k in shown), smd]
    else:
        yield [label, *[None] * len(shown), smd]
        totals = [sum(level["counts"][k] for level in each["levels"]) for k in shown]
        for level in each["levels"]:
            cells = [_count(level["counts"][k], total) for k, total in zip(shown, totals, strict=True)]
            yield [_indented(say("effect.other-levels") if level["level"] is None else level["level"]), *cells, None]
    if any(each["missing"]):
        yield [_indented(say("effect.missing")), *(count(each["missing"][k]) for k in shown), None]


def _count(cases: float, total: float) -> Text:
    return say(
        "effect.count-share", count=count(cases), share=f"{to_places(100 * cases / total, 1)}%" if total else DASH
    )


def _number(results: Results, each: Characteristic, group: int) -> Text:
    digits = TableNumbers.of(results).digits
    if "quartiles" in each:
        first, _, third = zip(*each["quartiles"], strict=True)
        spread = max((high - low for low, high in zip(first, third, strict=True) if low is not None), default=None)
        low, median, high = with_spread(each["quartiles"][group], spread, digits)
        return say("effect.median-quartiles", median=median, low=low, high=high)
    spread = max((sd for sd in each["sds"] if sd is not None), default=None)
    mean, sd = with_spread([each["means"][group], each["sds"][group]], spread, digits)
    if words.named(results["data"]["columns"], each["name"]).get("is_year"):
        mean = given(mean, is_year=True)
    return say("effect.mean-sd", mean=mean, sd=sd)
