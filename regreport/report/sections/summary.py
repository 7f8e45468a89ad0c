"""Page one: how well the target is predicted, what it is associated with, and what to be careful of."""

from collections.abc import Iterator

from regreport.report import findings, words
from regreport.report.blocks import Block, Bullets, Figure, Heading, Paragraph
from regreport.report.sections.accuracy import accuracy
from regreport.report.sections.associations import associations
from regreport.report.sections.recommendation import recommendation
from regreport.report.text import Joined, Text, commas, lower, say
from regreport.results.records import Results
from regreport.spec.settings import FLEXIBLE_MODELS

_CHARACTERS_PER_LINE = 90
# Page one stays one page. Below each load, it has room for so many associations in full.
_DETAILED_CLAIMS = ((2, 5), (4, 4), (6, 3))
_FEWEST_DETAILED = 2
# From these loads on, it shows a concern fewer, and then the consequences of only the first concerns.
_HEAVY_LOAD, _HEAVIEST_LOAD = 6, 7
_CONCERNS, _FEWEST_CONCERNS = 3, 2


def summary(results: Results) -> Iterator[Block]:
    load = _load(results)
    yield Heading(words.title(results), level=1)
    yield Paragraph(_source(results), "source")
    yield Paragraph(accuracy(results), "lead")
    if not words.is_exact(results):
        yield Paragraph(recommendation(results))
        room = next((count for limit, count in _DETAILED_CLAIMS if load < limit), _FEWEST_DETAILED)
        yield from associations(results, room)
    yield from _concerns(results, load)


def _load(results: Results) -> float:
    """How much there is to say: a unit for each failed check, each line of names, and flexible models."""
    load: float = sum(check["status"] == "fail" for check in results["checks"])
    names = sum(len(claim["feature"]) for claim in results["claims"][:4]) + 4 * len(results["data"]["target"])
    load += names / _CHARACTERS_PER_LINE
    if any(name in FLEXIBLE_MODELS for name in words.scored(results)):
        load += 1
    return load


def _source(results: Results) -> Text:
    data, settings = results["data"], results["settings"]
    rows = [say("summary.rows-read", count=data["rows_read"])]
    rows += [say("summary.totals", count=drop["count"]) for drop in data["dropped"] if drop["kind"] == "total"]
    rows.append(say("summary.rows-used", count=data["rows_used"]))
    parts = [settings["author"], settings["date"], data["file"], commas(rows)]
    parts.append(say("summary.features", count=len(data["features"])))
    if settings["weights"]:
        parts.append(say("summary.weighted", column=settings["weights"]))
    if settings["group"]:
        parts.append(say("summary.clustered", column=settings["group"]))
    if data["time"]:
        parts.append(say("summary.ordered", column=data["time"]))
    return Joined(parts, " · ")


def _concerns(results: Results, load: float) -> Iterator[Block]:
    checks = [check for check in results["checks"] if check["id"] not in _told_already(results)]
    cautions = [check for check in checks if check["status"] == "caution"]
    # What was done to the data is always told, and first.
    urgent = [check for check in cautions if check["id"] == "data_quality"]
    urgent += [check for check in checks if check["status"] == "fail"]
    concerns = urgent + [check for check in cautions if check["id"] != "data_quality"]
    if not concerns:
        return
    room = max(len(urgent), _CONCERNS if load < _HEAVY_LOAD else _FEWEST_CONCERNS)
    items: list[Text] = []
    for position, check in enumerate(concerns[:room]):
        has_room = load < _HEAVIEST_LOAD or position < _FEWEST_CONCERNS
        items.append(
            [
                say("summary.concern", check=words.check_name(check["id"])),
                findings.evidence(results, check, brief=True),
                findings.consequence(results, check) if has_room else None,
                findings.way_out(results, check),
            ]
        )
    if others := concerns[room:]:
        items.append(say("summary.also-flagged", checks=commas(lower(words.check_name(each["id"])) for each in others)))
    yield Heading(say("summary.read-with-care"))
    yield Bullets(items)


def _told_already(results: Results) -> list[str]:
    """The checks whose findings the opening paragraphs give."""
    told = ["signal"]
    if words.is_exact(results):
        told.append("leakage")
    if results["recommended"] not in ("baseline", results["comparison"]["plain"]):
        told.append("underfitting")
    return told


def lead_figure(results: Results) -> Figure:
    data, comparison = results["data"], results["comparison"]
    if data["sole_feature"] and results["verdict"]["estimable"]:
        key = f"summary.sole-fit-{results['task']}"
    else:
        key = f"summary.predictions-{results['task']}"
    caption = say(
        key,
        feature=data["sole_feature"],
        target=data["target"],
        classes=len(data["classes"] or ()),
        level=words.level(results),
        is_refit=bool(results["claims_read_after"]),
        model=words.model(results, comparison["featured"]),
        basis=words.basis(results, comparison["quoted_part"]),
    )
    return Figure("lead", [caption, None if data["classes"] else words.drawn_sample(results)])
