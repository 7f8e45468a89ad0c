"""Page one's list of what the target is associated with."""

from collections.abc import Iterator

from regreport.checks.finding import CAUTION_P
from regreport.report import words
from regreport.report.blocks import Block, Bullets, Heading, Paragraph
from regreport.report.claims import claim_sentences, withheld_sentences
from regreport.report.numbers import or_nan, p_phrase
from regreport.report.refits import refit_phrase
from regreport.report.text import Joined, Text, listing, say
from regreport.results.records import Results

_MOST_NAMED = 20


def associations(results: Results, room: int) -> Iterator[Block]:
    """Up to `room` of them are given in full, and the others by name."""
    yield Heading(say("associations.heading", target=results["data"]["target"]))
    claims = results["claims"]
    if not claims:
        yield Paragraph(_none_stated(results))
        return
    detailed = min(room, sum("unsized" not in claim["caveats"] for claim in claims))
    if detailed:
        yield Paragraph(_introduction(results))
        yield Bullets([claim_sentences(results, claim) for claim in claims[:detailed]])
    yield Paragraph(_the_rest(results, detailed))


def _introduction(results: Results) -> Text:
    data, read_after = results["data"], results["claims_read_after"]
    is_adjusted = len(data["features"]) > 1
    if read_after:
        phrases = [refit_phrase(results, remedy) for remedy in results["remedies"] if remedy["kind"] in read_after]
        how = Joined(phrases, say("associations.and"))
        basis = say("associations.from-refit", how=how, is_adjusted=is_adjusted)
    elif is_adjusted:
        basis = say("associations.adjusted")
    else:
        basis = say("associations.unadjusted", rows=data["rows_used"])
    is_firth = words.is_firth(results) and not read_after
    return say("associations.introduction", basis=basis, level=words.level(results), is_firth=is_firth)


def _status(results: Results, check_id: str) -> str:
    return words.check_of(results, check_id)["status"]


def _the_rest(results: Results, detailed: int) -> Text:
    claims, unnamed = results["claims"], results["verdict"]["unnamed"]
    sentences: list[Text] = []
    if detailed and _status(results, "underfitting") == "fail" and _status(results, "linearity") == "pass":
        sentences.append(say("associations.averages"))
    others: list[Text] = [claim["feature"] for claim in claims[detailed:]]
    if others:
        if unnamed:
            others.append(say("words.more", count=unnamed))
        key = "associations.also" if detailed else "associations.unsized"
        sentences.append(say(key, features=listing(others, _MOST_NAMED)))
    sentences.append(withheld_sentences(results))
    if len(claims) + len(results["withheld"]) + unnamed < len(results["data"]["features"]):
        sentences.append(say("associations.others-too-weak"))
    return [*sentences, say("associations.not-a-cause")]


def _none_stated(results: Results) -> Text:
    if not results["verdict"]["estimable"]:
        return say("associations.not-estimable")
    if results["withheld"]:
        return [say("associations.all-withheld"), withheld_sentences(results), say("associations.no-proof-of-none")]
    has_several = len(results["data"]["features"]) > 1
    none = say("associations.none-established", has_several=has_several)
    inference = results["inference"]
    if has_several and inference and "fail" not in (_status(results, "signal"), _status(results, "independence")):
        overall = or_nan(inference.get("f_p_value", inference.get("lr_p_value")))
        if overall < CAUTION_P:
            return [none, say("associations.only-together", p_value=p_phrase(overall))]
    return [none, say("associations.no-proof-of-none")]
