"""The values of a feature that a comparison is between, in words: "at 40", "for “north”", "in December"."""

from collections.abc import Sequence

from regreport.data.blanks import indicator_name
from regreport.report.phrases import words
from regreport.report.text import Text, listing, say
from regreport.results.records import MeanComparison, Results


def column_of(results: Results, feature: str) -> str:
    """Return the feature, or the column whose missing values it marks."""
    return next((name for name in results["settings"]["gaps_as_level"] if indicator_name(name) == feature), feature)


def is_number(value: float | str) -> bool:
    return not isinstance(value, str) or value.lstrip("-").replace(".", "", 1).isdecimal()


def bare(results: Results, feature: str, value: float | str) -> Text:
    """Write a number in its unit, or a level in quotation marks unless it is a number."""
    if isinstance(value, str):
        return value if is_number(value) else words.quoted(value)
    if value % 1 and float(f"{value:.5g}") != value:
        # A computed value that many rows share, such as a third, is rounded.
        value = float(f"{value:.3g}") if abs(value) < 10 else round(value, 2)
    return words.value_of(results, feature, value)


def at(results: Results, feature: str, value: float | str, calendar: str | None = None, named: bool = False) -> Text:
    """Say where a mean holds. Unless `named`, the sentence has already said what the feature is."""
    if (column := column_of(results, feature)) != feature:
        return say(
            "claims.where-blank" if value and value != "0" else "claims.where-filled", named=named, column=column
        )
    if calendar in ("month", "weekday"):
        return say(f"claims.in-{calendar}", number=f"n{value}")
    if words.named(results["data"]["columns"], feature).get("kind") == "date" or calendar:
        return say("claims.at-date", value=str(value))
    if named:
        return say("claims.where", feature=feature, value=bare(results, feature, value))
    if isinstance(value, str):
        return say("claims.for-level", is_number=is_number(value), value=bare(results, feature, value))
    return say("claims.at-value", value=bare(results, feature, value))


def main_subgroups(results: Results, comparisons: Sequence[MeanComparison], partner: str) -> Text:
    """Word the partner's values at which the difference is largest."""
    values = [comparisons[0]["given"] or 0, *comparisons[0].get("alike", ())]
    if comparisons[0].get("is_third") and len(values) > 1:
        return say("claims.in-two-thirds", is_highest=float(values[0]) > float(values[1]))
    return listing([subgroup(results, comparisons, partner, value) for value in values], last="or")


def subgroup(results: Results, comparisons: Sequence[MeanComparison], partner: str, value: float | str) -> Text:
    """Word the partner's value. For a number with many values, name the third of the rows that it stands for."""
    if isinstance(value, str) or not any(each.get("is_third") for each in comparisons):
        return bare(results, partner, value)
    is_highest = all(value >= float(each["given"] or 0) for each in comparisons)
    return say("claims.in-third", is_highest=is_highest)
