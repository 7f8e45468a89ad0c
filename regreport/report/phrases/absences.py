"""The levels and other sets of rows in which an outcome never occurs, in words."""

from collections.abc import Iterator

from regreport.findings.records import Absence
from regreport.report.phrases import words
from regreport.report.text import Text, listing, say
from regreport.results.records import Results

_MOST_SENTENCES, _MOST_LEVELS = 2, 4
# An outcome that a level would have had this often is missed by any reader.
_STRIKING = 20


def absent_features(results: Results) -> set[str]:
    return {each["feature"] for each in results["verdict"]["absences"]} | set(_separating(results))


def _separating(results: Results) -> list[str]:
    """Return the separating features, or an empty list if Firth's estimates already give each of them a claim."""
    features = results["verdict"].get("separating", [])
    return [] if set(features) <= {claim["feature"] for claim in results["claims"]} else features


def absence_sentences(results: Results, on_page_one: bool) -> Iterator[Text]:
    """Yield one sentence for all levels of a feature that lack the same outcome, and one for separating features.

    Beside findings, page one has only the striking ones, and those of features that are claims.
    """
    claimed = {name for claim in results["claims"] for name in (claim["feature"], *claim["together_with"])}
    alike: dict[tuple[str, str, str | None], list[Absence]] = {}
    for each in results["verdict"]["absences"]:
        is_main = not claimed or bool(results["effects"]) or each["feature"] in claimed or each["expected"] >= _STRIKING
        if is_main == on_page_one:
            alike.setdefault((each["feature"], each["outcome"], each["of_class"]), []).append(each)
    for (feature, outcome, of_class), absences in list(alike.items())[:_MOST_SENTENCES]:
        levels = [words.value_of(results, feature, each["level"]) for each in absences]
        unit = "words.rows" if results["data"]["cases"] is None else "words.cases"
        if outcome == "class" and len(classes := results["data"]["classes"] or ()) == 2:
            outcome, of_class = "other-class", next(name for name in classes if name != of_class)
        yield say(
            f"associations.without-{outcome}",
            target=results["data"]["target"],
            of_class=of_class,
            feature=feature,
            levels=listing(levels, _MOST_LEVELS, last="or"),
            rows=say(unit, count=sum(each["cases"] for each in absences)),
        )
    if on_page_one and (features := _separating(results)):
        data = results["data"]
        outcome = (
            "classes"
            if data["classes"]
            else {"successes": "trials", "share": "shares"}.get(words.response(results), "counts")
        )
        values = {"features": listing(features, _MOST_LEVELS), "count": len(features), "target": data["target"]}
        yield say("associations.separating", outcome=outcome, **values)
