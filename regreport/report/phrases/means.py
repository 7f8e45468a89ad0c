"""Adjusted means and their difference in words, on the target's own scale."""

from typing import NamedTuple

from regreport.report.phrases import words
from regreport.report.text import Text, say
from regreport.report.text.numbers import at_place, last_place, magnitude_of, or_nan, percent, significant
from regreport.results.records import MeanComparison, Number, Results

# A probability is not written nearer to 0 or 1 than this, unless the event is that rare throughout.
_NEAREST = 0.001
# A mean smaller than this share of the largest one is rounding error, and is written as zero.
_ROUNDING = 1e-10
_MANY_POINTS = 20


def subject(results: Results, of_class: str | None) -> Text:
    """Return the subject and verb of a sentence that gives the means."""
    data = results["data"]
    if words.reaches_higher(results):
        return say("claims.chance-of-reaching", target=data["target"], event=data["event_level"])
    if data["classes"]:
        return say("claims.chance-is", target=data["target"], event=of_class or data["classes"][-1])
    if words.quotient(results):
        is_per_one = words.rate_unit(results) == 1
        return say("claims.quotient-is", quotient=words.predicted(results) if is_per_one else words.mean_label(results))
    return say("claims.averages", target=data["target"])


def _in_unit(results: Results, number: str, is_difference: bool) -> Text:
    return (
        number if words.quotient(results) else words.in_unit(results, number, results["data"]["target"], is_difference)
    )


def means_of(results: Results, *means: Number, place: int | None = None, digits: int = 3) -> list[Text]:
    """Format means to the power of ten `place`, or enough to differ. A small one beside a large keeps two digits."""
    values = [or_nan(mean) for mean in means]
    values = [0.0 if abs(value) < _ROUNDING * max(map(abs, values)) else value for value in values]
    if words.are_shares(results):
        return [_share(value, max(values), place) for value in values]
    values = [words.rate_unit(results) * value for value in values]
    place = last_place(values, digits) if place is None else place
    texts = [
        significant(value, 2)
        if value and place is not None and magnitude_of(value) <= place and min(values) > 0
        else text
        for value, text in zip(values, at_place(values, place), strict=True)
    ]
    return [_in_unit(results, text, is_difference=False) for text in texts]


def _share(value: float, largest: float, place: int | None) -> str:
    if value in (0, 1):
        # Only an observed share can be exactly 0 or 1.
        return f"{100 * value:.0f}%"
    if value > 1 - _NEAREST:
        return f">{percent(1 - _NEAREST)}"
    if value < _NEAREST < largest / 10:
        return f"<{percent(_NEAREST)}"
    is_plain = place is not None and value > 0 and place <= magnitude_of(100 * min(value, 1 - value))
    return f"{at_place([100 * value], place)[0]}%" if is_plain else percent(value)


def _place(numbers: list[float], largest_mean: float) -> int | None:
    """Return the power of ten that gives an interval a digit or two, and rounds neither end of a clear one to 0."""
    _, low, high = numbers
    if not high > low:
        return last_place(numbers, 2)
    place = min(magnitude_of((high - low) / 3), magnitude_of(max(map(abs, numbers))) - 1)
    if low * high > 0:
        place = max(min(place, magnitude_of(low)), place - 2)
    # Digits far beyond the means' own would be rounding error, and four are enough for a difference.
    return max(place, magnitude_of(largest_mean) - 8, magnitude_of(max(map(abs, numbers))) - 3)


def _adds_up(start: float, end: float, place: int) -> bool:
    """Return whether a reader who subtracts the rounded means gets the rounded difference."""
    first, second, difference = (round(each / 10**place) for each in (start, end, end - start))
    return second - first == difference


class Worded(NamedTuple):
    """A comparison's numbers as text. `amount` and its limits are positive where the direction is clear."""

    first: Text
    second: Text
    amount: Text
    low: str
    high: str
    # All are rounded to this power of ten.
    place: int | None


def worded(results: Results, comparison: MeanComparison, follows: bool = False) -> Worded:
    """Write the two means, how much higher or lower the second is, and the interval of that.

    Where it `follows` another comparison, the reader does not see the first mean at this place, and needs no finer one.
    """
    start, end, low, high = (or_nan(comparison[key]) for key in ("start_mean", "end_mean", "low", "high"))
    factor = words.mean_factor(results)
    numbers = [
        factor * each
        for each in ((end - start, low, high) if end >= start or low < 0 < high else (start - end, -high, -low))
    ]
    place = _place(numbers, factor * max(abs(start), abs(end)))
    if place is not None and words.are_shares(results) and abs(numbers[0]) >= _MANY_POINTS:
        # Near certainty an interval is narrow, but nobody knows a large difference to a hundredth of a point.
        place = max(place, 0)
    elif place is not None and not follows and abs(numbers[0]) < 10 ** (place + 3):
        # One digit more is worth it where the difference would have only one, or a reader's subtraction would fail.
        is_short = abs(numbers[0]) < 10 ** (place + 1) and not low < 0 < high
        places = (place - 1, place) if is_short else (place, place - 1)
        place = next((each for each in places if _adds_up(factor * start, factor * end, each)), places[0])
    amount, least, most = at_place(numbers, place)
    first, second = means_of(results, start, end, place=place)
    if words.are_shares(results):
        return Worded(
            first, second, say("words.percentage-points", number=amount, is_one=amount == "1"), least, most, place
        )
    return Worded(first, second, _in_unit(results, amount, is_difference=True), least, most, place)


def change_of(comparison: MeanComparison) -> float:
    return or_nan(comparison["end_mean"]) - or_nan(comparison["start_mean"])


def written(results: Results, comparison: MeanComparison, follows: bool = False) -> tuple[Text, Text, Text]:
    """Word the two means, and how much higher or lower the second is, with the interval in brackets."""
    first, second, amount, low, high, _ = worded(results, comparison, follows)
    if or_nan(comparison["low"]) < 0 < or_nan(comparison["high"]):
        return first, second, say("claims.no-clear-difference", named=False, target=None, low=low, high=high)
    key = "claims.higher" if change_of(comparison) >= 0 else "claims.lower"
    return first, second, say(key, amount=amount, named=False, target=None, low=low, high=high)
