"""The effect in two reports, which a comparison leads with."""

from collections.abc import Iterator

from regreport.findings.question.records import Contrast, Effect
from regreport.report.blocks import Block, Heading, Paragraph, Table
from regreport.report.phrases import effects
from regreport.report.text import Text, listing, say, strong
from regreport.report.text.numbers import p_phrase
from regreport.results.records import Results
from regreport.results.views import as_reported, effects_of
from regreport.review.effects import EffectChange
from regreport.review.sections.errors import errors_change

_MOST_LISTED = 20


def effect_comparison(changes: list[EffectChange], old: Results, new: Results) -> Iterator[Block]:
    if not changes:
        return
    before, after = as_reported(old), as_reported(new)
    yield Heading(say("changes.effect"))
    if changed := list(dict.fromkeys(each["feature"] for each in changes if each["conclusion_changed"])):
        yield Paragraph(say("changes.effect-changed", features=listing(changed)), "lead")
    elif all(each["old"] and each["new"] for each in changes):
        yield Paragraph(say("changes.effect-same"), "lead")
    else:
        yield Paragraph(say("changes.effect-other-question"), "lead")
    rows = [
        _row(before, after, each)
        for each in sorted(changes, key=lambda each: not each["conclusion_changed"])[:_MOST_LISTED]
    ]
    measures = [effects.measure_name(side) for side in (before, after) if side.get("effects")]
    is_alike = measures[0] == measures[-1]
    caption = say(
        "changes.effect-measure" if is_alike else "changes.effect-measures", old=measures[0], new=measures[-1]
    )
    yield Table(
        [caption, errors_change(before, after)],
        [say("changes.comparison"), say("changes.old"), say("changes.new")],
        rows,
    )


def _row(before: Results, after: Results, change: EffectChange) -> list[Text]:
    old, new = change["old"], change["new"]
    cells = [_cell(before, old), _cell(after, new)]
    if old and new:
        then, now = (
            effects.comparison(side, _effect(side, change), each) for side, each in ((before, old), (after, new))
        )
        if then != now:
            cells[0] = say("effect.within", given=then, comparison=cells[0])
    return [_name(after if new else before, change), *cells]


def _effect(results: Results, change: EffectChange) -> Effect:
    return next(each for each in effects_of(results) if each["feature"] == change["feature"])


def _name(results: Results, change: EffectChange) -> Text:
    contrast = change["new"] or change["old"]
    assert contrast
    effect = _effect(results, change)
    name: Text = say("effect.within", given=change["feature"], comparison=effects.comparison(results, effect, contrast))
    if contrast["given"] is not None:
        key = "changes.effect-difference" if change["is_difference"] else "changes.effect-within"
        name = say(key, name=name, by=effect["by"], given=contrast["given"], baseline=effect["contrasts"][0]["given"])
    return strong(name) if change["conclusion_changed"] else name


def _cell(results: Results, contrast: Contrast | None) -> Text:
    if contrast is None:
        return say("changes.effect-absent")
    estimate = effects.with_interval(results, contrast)
    return say("changes.effect-tested", estimate=estimate, p_value=p_phrase(contrast["p_value"]))
