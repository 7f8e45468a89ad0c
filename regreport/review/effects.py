"""How the effects that two reports were asked for differ."""

from collections.abc import Hashable
from typing import TypedDict

from regreport.findings.question.records import Contrast, Effect, Kind
from regreport.report.phrases.effects import changes_conclusion
from regreport.results.records import Results
from regreport.results.views import effects_of

_Pair = tuple[Contrast | None, Contrast | None]


class EffectChange(TypedDict):
    feature: str
    # The row is a contrast, or with `by` a difference of two. It is null in a report that lacks it.
    is_difference: bool
    old: Contrast | None
    new: Contrast | None
    conclusion_changed: bool


def effect_changes(old: Results, new: Results) -> list[EffectChange]:
    """Return every contrast of either report, changed or not."""
    before, after = ({effect["feature"]: effect for effect in effects_of(side)} for side in (old, new))
    found = []
    for name in after | before:
        for is_difference in (True, False):
            then, now = (_contrasts(side.get(name), is_difference) for side in (before, after))
            pairs = _paired(then, now, {side[name]["kind"] for side in (before, after) if name in side})
            for first, second in pairs:
                changed = bool(first and second and changes_conclusion(first, second))
                found.append(
                    EffectChange(
                        feature=name, is_difference=is_difference, old=first, new=second, conclusion_changed=changed
                    )
                )
    return found


def _paired(then: list[Contrast], now: list[Contrast], kinds: set[Kind]) -> list[_Pair]:
    """Pair old and new contrasts. A numeric feature has one, whose ends follow the data; levels may be swapped."""

    def key(contrast: Contrast) -> Hashable:
        levels = frozenset((contrast["start"], contrast["end"])) if "levels" in kinds else None
        return levels, contrast["given"], contrast["of_class"]

    unmatched, pairs = {key(each): each for each in then}, list[_Pair]()
    for each in now:
        old = unmatched.pop(key(each), None)
        pairs.append((_flipped(old) if old and "levels" in kinds and old["start"] != each["start"] else old, each))
    return [*pairs, *((each, None) for each in unmatched.values())]


def _flipped(contrast: Contrast) -> Contrast:
    estimate, low, high = (value and -value for value in (contrast["estimate"], contrast["high"], contrast["low"]))
    return {
        **contrast,
        "start": contrast["end"],
        "end": contrast["start"],
        "estimate": estimate,
        "low": low,
        "high": high,
    }


def _contrasts(effect: Effect | None, are_differences: bool) -> list[Contrast]:
    if effect is None:
        return []
    return effect["differences"] if are_differences else effect["contrasts"]
