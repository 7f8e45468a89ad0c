"""How the effects that two reports were asked for differ."""

from typing import TypedDict

from regreport.question.records import Contrast, Effect
from regreport.report.effects import changes_conclusion, twin_of
from regreport.results.records import Results
from regreport.results.views import effects_of


class EffectChange(TypedDict):
    feature: str
    # A contrast, or with `by` a difference of two. Null in a report that lacks it.
    is_difference: bool
    old: Contrast | None
    new: Contrast | None
    conclusion_changed: bool


def effect_changes(old: Results, new: Results) -> list[EffectChange]:
    """Every contrast of either, changed or not."""
    before, after = ({effect["feature"]: effect for effect in effects_of(side)} for side in (old, new))
    found = []
    for name in after | before:
        for is_difference in (True, False):
            then, now = (_contrasts(side.get(name), is_difference) for side in (before, after))
            pairs = [(twin_of(each, then), each) for each in now]
            for first, second in [*pairs, *((each, None) for each in then if not twin_of(each, now))]:
                changed = bool(first and second and changes_conclusion(first, second))
                found.append(
                    EffectChange(
                        feature=name, is_difference=is_difference, old=first, new=second, conclusion_changed=changed
                    )
                )
    return found


def _contrasts(effect: Effect | None, are_differences: bool) -> list[Contrast]:
    if effect is None:
        return []
    return effect["differences"] if are_differences else effect["contrasts"]
