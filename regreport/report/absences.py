"""The levels in which an outcome never occurs, in words."""

from collections.abc import Iterator

from regreport.report import words
from regreport.report.text import Text, listing, say
from regreport.results.records import Results
from regreport.results.records.verdict import Absence

_MOST_SENTENCES, _MOST_LEVELS = 2, 4


def absent_features(results: Results) -> set[str]:
    return {each["feature"] for each in results["verdict"]["absences"]}


def absence_sentences(results: Results) -> Iterator[Text]:
    """One for all the levels of a feature that lack the same outcome."""
    alike: dict[tuple[str, str, str | None], list[Absence]] = {}
    for each in results["verdict"]["absences"]:
        alike.setdefault((each["feature"], each["outcome"], each["of_class"]), []).append(each)
    for (feature, outcome, of_class), absences in list(alike.items())[:_MOST_SENTENCES]:
        levels = [words.value_of(results, feature, each["level"]) for each in absences]
        unit = "words.rows" if results["data"]["cases"] is None else "words.cases"
        yield say(
            f"associations.without-{outcome}",
            target=results["data"]["target"],
            of_class=of_class,
            feature=feature,
            levels=listing(levels, _MOST_LEVELS, last="or"),
            rows=say(unit, count=sum(each["cases"] for each in absences)),
        )
