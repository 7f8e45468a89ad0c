"""Whether the findings hold under each remedy that was tried."""

from collections.abc import Iterator
from string import ascii_uppercase

from regreport.report import words
from regreport.report.blocks import Block, Command, Figure, Group, Paragraph, Table
from regreport.report.claims import is_clear, size, target_scale
from regreport.report.commands import command
from regreport.report.numbers import exists, significant
from regreport.report.refits import refit_phrase
from regreport.report.text import Text, listing, say, strong
from regreport.results.records import Change, Remedy, Results
from regreport.results.records.verdict import Sensitivity
from regreport.spec.scales import SCALES

# These change the standard errors, and leave the fit as it is.
_SAME_FIT = ("group", "time")


def robustness(results: Results) -> Iterator[Block]:
    tried = [remedy for remedy in results["remedies"] if remedy["refit"]]
    verdict, level = results["verdict"], words.level(results)
    if not tried and not verdict["sensitivity"]:
        return
    if tried:
        yield Paragraph(say("robustness.tried", is_quoted=bool(results["claims_read_after"])))
    else:
        yield Paragraph(say("robustness.none-tried", robust=words.robust_errors(results)))
    for letter, remedy in zip(ascii_uppercase, tried, strict=False):
        adopting = command({**results["settings"], **remedy["settings"]}, results["data"]["file"])
        yield Group([Paragraph(_outcome(results, remedy, letter)), Command(adopting)])

    if rows := [row for entry in verdict["sensitivity"] for row in _rows(results, entry, tried)]:
        effect = say(f"robustness.effect-{results['task']}", target=results["data"]["target"])
        head = [say("robustness.feature"), say("robustness.from"), say("robustness.fit"), effect]
        head.append(say("robustness.result"))
        yield Table(say("robustness.caption", level=level), head, rows, text_columns=range(len(head)))
    if (survivors := verdict["in_differences"]) is not None:
        survive = say("robustness.survivors", count=len(survivors), features=listing(survivors, 8))
        yield Paragraph([say("robustness.in-differences"), survive])
    yield Figure("remedy_effects", say("robustness.shapes", level=level))


def _outcome(results: Results, remedy: Remedy, letter: str) -> Text:
    refit = remedy["refit"]
    assert refit is not None
    sentences = [say("robustness.refitted", letter=letter, how=refit_phrase(results, remedy))]
    for check_id, status in refit["statuses"].items():
        sentences.append(say("robustness.check-after", check=words.check_name(check_id), status=status))
    if refit["rows"] != results["data"]["rows_used"]:
        sentences.append(say("robustness.rows-used", rows=refit["rows"]))
    if exists(refit["error_before"]) and remedy["kind"] not in _SAME_FIT:
        before, after = significant(refit["error_before"]), significant(refit["error_after"])
        sentences.append(
            say(
                "robustness.error-stays" if before == after else "robustness.error-changes",
                basis=say("robustness.basis", remedy=remedy["kind"], target=results["data"]["target"]),
                error=say(f"robustness.error-of-{results['comparison']['loss']}"),
                before=before,
                after=after,
            )
        )
    held = [entry["feature"] for entry in results["verdict"]["sensitivity"] if entry["fits"][0]["holds"]]
    if lost := [feature for feature, holds in refit["holds"].items() if not holds and feature in held]:
        sentences.append(say("robustness.lost", count=len(lost), features=listing(lost)))
    return sentences


def _rows(results: Results, entry: Sensitivity, tried: list[Remedy]) -> list[list[Text]]:
    """One feature under the plain fit, and then under each refit."""
    feature, rows = entry["feature"], list[list[Text]]()
    for position, fit in enumerate(entry["fits"]):
        if not (change := fit["change"]):
            continue
        name, scale = say("robustness.plain-fit"), target_scale(results)
        if position:
            name, remedy = say("robustness.refit", letter=ascii_uppercase[position - 1]), tried[position - 1]
            if remedy["kind"] == "scale":
                scale = SCALES[remedy["subjects"][0]]
        opening: list[Text] = [None, None]
        if not rows:
            start, end = (words.value_of(results, feature, change[key]) for key in ("start", "end"))
            opening = [strong(feature), words.between(start, end)]
        # The column's heading names the target, which is enough unless the change is of one class or on a root.
        names_target = change["of_class"] is not None or (scale is not None and not scale.log_base)
        rows.append([*opening, name, size(results, change, scale, names_target), _result(change, fit["holds"])])
    return rows


def _result(change: Change, holds: bool) -> Text:
    if holds:
        return say("robustness.holds")
    return say("robustness.reverses" if is_clear(change) else "robustness.does-not-hold")
