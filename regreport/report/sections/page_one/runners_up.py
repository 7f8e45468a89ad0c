"""The features that come next after the findings, each with two means and what those rest on."""

from collections.abc import Iterator

from regreport.report.blocks import Block, Heading, Pairs
from regreport.report.phrases import words
from regreport.report.phrases.claims import brief_means, claim_brief_means
from regreport.report.phrases.values import column_of
from regreport.report.sections.associations import adds_little
from regreport.report.sections.figures import listed_runners_up
from regreport.report.text import Text, say
from regreport.results.records import Claim, Results


def runners_up(results: Results) -> Iterator[Block]:
    if names := listed_runners_up(results):
        yield Heading(say("summary.runners-up", target=results["data"]["target"]))
        yield Pairs([_line(results, name) for name in names], "runners_up")


def _line(results: Results, name: str) -> tuple[Text, Text]:
    means, basis = _means_and_basis(results, name)
    return say("summary.runner-up", feature=column_of(results, name), means=means), basis


def _means_and_basis(results: Results, name: str) -> tuple[Text, Text]:
    verdict = results["verdict"]
    for claim in (*results["claims"], *verdict["tentative"]):
        if claim["feature"] == name and "unsized" not in claim["caveats"]:
            return claim_brief_means(results, claim), _basis(results, claim)
        if comparison := claim.get("held_apart", {}).get(name):
            return brief_means(results, name, [comparison]), say("summary.basis-beside", leader=claim["feature"])
        if comparison := claim["on_their_own"].get(name):
            return brief_means(results, name, [comparison]), say("summary.basis-follows", leader=claim["feature"])
    comparison = verdict["on_their_own"][verdict["explained_away"].index(name)]
    basis = "explained-away" if adds_little(results, name) else "alone"
    return brief_means(results, name, [comparison]), say(f"summary.basis-{basis}")


def _basis(results: Results, claim: Claim) -> Text:
    if claim in results["verdict"]["tentative"]:
        return say("summary.basis-weakened" if "clear_alone" in claim["caveats"] else "summary.basis-tentative")
    if "reverses" in claim["caveats"]:
        return say("summary.basis-reversed")
    if claim["basis"] == "between_units":
        return say("summary.basis-between-units", unit=words.cluster_column(results))
    return say("summary.basis-adjusted" if claim["adjusted"] else "summary.basis-alone")
