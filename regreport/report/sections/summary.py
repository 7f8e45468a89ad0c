"""Page one: what the target is associated with, by which model, how well it is predicted, and what to be careful of."""

from collections.abc import Iterator
from typing import Any

from regreport.report.blocks import Block, Bullets, Heading, Paragraph
from regreport.report.phrases import checks as findings
from regreport.report.phrases import imputation, words
from regreport.report.phrases.assumptions import assumptions
from regreport.report.phrases.decisions import separate_models, the_model
from regreport.report.sections.accuracy import accuracy
from regreport.report.sections.answer import answers
from regreport.report.sections.associations import associations, identity
from regreport.report.sections.recommendation import recommendation
from regreport.report.sections.specifications.lead import comparison
from regreport.report.text import Joined, Text, commas, lower, phrases, say
from regreport.results.records import Check, Results
from regreport.results.views import as_compared, as_reported, decisions_of
from regreport.spec.settings import FLEXIBLE_MODELS

_CHARACTERS_PER_LINE = 90
# Page one must fit one page. Each pair is a load, and how many associations are given in full below that load.
_DETAILED_CLAIMS = ((1.5, 5), (3, 4))
_FEWEST_DETAILED = 3
# A heavy load shows one concern fewer. The heaviest also gives the consequences of only the first concerns.
_HEAVY_LOAD, _HEAVIEST_LOAD = 6, 7
_CONCERNS, _FEWEST_CONCERNS = 3, 2
# A decision takes a line, where a failed check takes two.
_LOAD_OF_DECISION = 0.5
_LOAD_OF_ANSWER = 4
_LOAD_OF_FORMULAS = 2
# These cautions change what the results mean, so they are always shown.
_ALWAYS_SHOWN = ("data_quality", "censoring")


def summary(results: Results) -> Iterator[Block]:
    reported, compared = as_reported(results), as_compared(results)
    concerns = _concerns(reported, compared)
    load = _load(reported, concerns)
    yield Heading(words.title(results), level=1)
    yield Paragraph(_source(reported), "source")
    if words.is_survival(reported):
        censoring = words.check_of(reported, "censoring")
        advice = [findings.consequence(reported, censoring), findings.advice(reported, censoring)]
        yield Paragraph([say("summary.survival"), findings.evidence(reported, censoring), *advice], "lead")
    elif words.is_exact(compared):
        yield from answers(reported) if reported["effects"] else ()
        yield Paragraph(identity(reported) or accuracy(compared), "lead")
        yield Paragraph(the_model(reported))
        yield Paragraph(comparison(results))
    else:
        room = next((count for limit, count in _DETAILED_CLAIMS if load < limit), _FEWEST_DETAILED)
        yield from answers(reported) if reported["effects"] else associations(reported, room)
        yield Paragraph(the_model(reported))
        yield Paragraph(comparison(results))
        yield Heading(say("summary.prediction"))
        yield Paragraph([separate_models(results), accuracy(compared), recommendation(compared)])
    yield from _read_with_care(reported, concerns, load)
    yield from assumptions(reported)


def _load(results: Results, concerns: list[Check[Any]]) -> float:
    """Estimate how full page one is, with a unit for each failed check, each line of names, and flexible models."""
    load = sum(check["status"] == "fail" for check in concerns) + _LOAD_OF_DECISION * len(decisions_of(results))
    names = sum(len(claim["feature"]) for claim in results["claims"][:4]) + 4 * len(results["data"]["target"])
    load += names / _CHARACTERS_PER_LINE
    if results["effects"]:
        load += _LOAD_OF_ANSWER
    if any(name in FLEXIBLE_MODELS for name in words.scored(results)):
        load += 1
    if results["specifications"]:
        load += _LOAD_OF_FORMULAS
    return load


def _source(results: Results) -> Text:
    data, settings = results["data"], results["settings"]
    rows: list[Text] = [say("summary.rows-read", count=data["rows_read"])]
    rows += [say("summary.totals", count=drop["count"]) for drop in data["dropped"] if drop["kind"] == "total"]
    rows.append(say("summary.rows-used", count=data["rows_used"]))
    if imputed := imputation.in_source_line(results):
        rows.append(imputed)
    if data["cases"] is not None:
        rows.append(say("summary.standing-for", cases=words.fitted_rows(results)))
    parts = [settings["author"], settings["date"], data["file"], phrases(rows)]
    parts.append(say("summary.features", count=len(data["features"])))
    if settings["weights"]:
        parts.append(say("summary.weighted", column=settings["weights"]))
    if cluster := words.cluster_column(results):
        parts.append(say("summary.clustered", column=cluster))
    if data["time"]:
        parts.append(say("summary.ordered", column=data["time"]))
    return Joined(parts, " · ")


def _concerns(reported: Results, compared: Results) -> list[Check[Any]]:
    """Return the reported model's failed checks and cautions, the most urgent first."""
    omitted = _omitted_checks(reported, compared)
    checks = [check for check in reported["checks"] if check["id"] not in omitted]
    cautions = [check for check in checks if check["status"] == "caution"]
    return [
        *(check for check in cautions if check["id"] in _ALWAYS_SHOWN),
        *(check for check in checks if check["status"] == "fail"),
        *(check for check in cautions if check["id"] not in _ALWAYS_SHOWN),
    ]


def _omitted_checks(reported: Results, compared: Results) -> list[str]:
    """Return the checks whose findings other paragraphs give, or that are not about the reported model."""
    if words.is_survival(reported):
        return [check["id"] for check in reported["checks"] if check["id"] not in ("data_quality", "missing_data")]
    omitted = ["signal"]
    if words.is_exact(compared) or "relation" in words.check_of(reported, "leakage")["evidence"]:
        omitted.append("leakage")
    if not reported["reported"]["is_compared"]:
        omitted += ["overfitting", "underfitting"]
    elif reported["recommended"] not in ("baseline", reported["comparison"]["plain"]):
        omitted.append("underfitting")
    if words.check_of(reported, "censoring")["status"] == "caution":
        omitted += [check["id"] for check in reported["checks"] if check["reason"] == "bounded"]
    return omitted


def _read_with_care(results: Results, concerns: list[Check[Any]], load: float) -> Iterator[Block]:
    if not concerns:
        return
    urgent = [check for check in concerns if check["status"] == "fail" or check["id"] in _ALWAYS_SHOWN]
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
