"""Page one where an effect was asked for: its size, clear or not, within subgroups, and before adjusting."""

from collections.abc import Iterator

from regreport.findings.question.records import Contrast, Effect, EventStudy
from regreport.fitting.comparisons.records import is_clear
from regreport.report.blocks import Block, Finding, Heading, Paragraph
from regreport.report.phrases import effects, survey, words
from regreport.report.phrases.absences import absence_sentences
from regreport.report.phrases.means import means_of
from regreport.report.phrases.sizes import size
from regreport.report.phrases.values import at, bare
from regreport.report.sections.figures import AnswerPart, parts_of_answer
from regreport.report.sections.page_one.findings import average, difference, interval, measured, points
from regreport.report.text import Text, capitalised, listing, say, semicolons
from regreport.report.text.numbers import exists, p_phrase
from regreport.results.records import Results
from regreport.results.views import effects_of

_MOST_SUBGROUPS = 4


def answers(reported: Results, has_charts: bool) -> Iterator[Block]:
    asked, parts = effects_of(reported), parts_of_answer(reported)
    names = [effect["feature"] for effect in asked]
    adjusters = [name for name in (*asked[0]["adjusters"], *words.absorbed(reported)) if name not in names]
    target = reported["data"]["target"]
    if len(asked) > 1:
        yield Heading(say("summary.findings", target=target, is_adjusted=True))
    else:
        yield Heading(say("answer.heading", target=target, feature=names[0], is_adjusted=bool(adjusters)))
    yield Paragraph(list(absence_sentences(reported, on_page_one=True)))
    for number, part in enumerate(parts, 1):
        yield Finding(*_told(reported, part), figure=f"finding_{number}")
    rest = [name for name in names if name not in {part.effect["feature"] for part in parts}]
    notes = [
        say("answer.more-effects", features=listing(rest)) if rest else None,
        say("answer.key") if has_charts and any(part.kind != "overall" for part in parts) else None,
        say("answer.adjusted", features=listing(adjusters, 5)) if adjusters else None,
        say("answer.cause", is_balanced=all(effect["looks_randomised"] and effect["adjusters"] for effect in asked)),
    ]
    yield Paragraph(notes, "note")


def _told(results: Results, part: AnswerPart) -> tuple[Text, Text, Text]:
    if part.kind == "periods":
        return _periods(results, results["event_study"])
    return {"overall": _overall, "subgroups": _subgroups, "crude": _crude}[part.kind](results, part.effect)


def _overall(results: Results, effect: Effect) -> tuple[Text, Text, Text]:
    feature = effect["feature"]
    if not (contrast := effects.main_contrast(effect)):
        key = "answer.only-difference" if effect["followed"] else "answer.no-estimate"
        return feature, say(key, feature=feature), None
    whole = _as_a_whole(effect)
    if turn := effects.turning_point(effect):
        values = (turn.means[0]["level"], turn.value, turn.means[2]["level"])
        places = [at(results, feature, value, named=not position) for position, value in enumerate(values)]
        means = points(means_of(results, *(each["estimate"] for each in turn.means)), places)
        heading: Text = say(
            "summary.turns", feature=feature, subject=measured(results), is_peak=turn.is_peak, at=places[1]
        )
        return heading, say("summary.means", average=_average(results, None), points=means), whole
    comparison = effects.as_comparison(results, effect, contrast)
    note: list[Text] = [interval(results, comparison) if comparison else None]
    if not exists(contrast["low"]):
        heading = say("answer.untested", feature=feature)
    elif not is_clear(contrast) or not effects.is_established(results, effect):
        heading = say("answer.unclear", feature=feature)
    elif comparison:
        heading = difference(results, feature, comparison)
    else:
        heading = say(
            "answer.size", feature=feature, size=size(results, contrast), move=_move(results, effect, contrast)
        )
    if results["scale"] != "difference" or not comparison:
        note.append(_estimate(results, effect, contrast))
    elif exists(contrast["p_value"]) and not whole:
        note.append(say("answer.p-value", p_value=p_phrase(contrast["p_value"])))
    return heading, [_means(results, effect, contrast), _counts(results, effect, contrast)], [*note, whole]


def _average(results: Results, of_class: str | None) -> Text:
    return capitalised(effects.mean_name(results)) if results["data"]["target_scale"] else average(results, of_class)


def _move(results: Results, effect: Effect, contrast: Contrast) -> Text:
    if effect["kind"] in ("slope", "doubling"):
        return say("answer.step", step=effects.comparison(results, effect, {**contrast, "of_class": None}))
    start, end = (bare(results, effect["feature"], contrast[key]) for key in ("start", "end"))
    return say("answer.between", start=start, end=end)


def _estimate(results: Results, effect: Effect, contrast: Contrast) -> Text:
    """Give the estimate as a paper quotes it, and for risks their ratio too."""
    ratio = effects.matching_contrast(contrast, effect["risk_ratios"]) if effect["kind"] == "levels" else None
    values = {"estimate": effects.with_interval(results, contrast), "move": _move(results, effect, contrast)}
    quoted = say(
        "answer.estimate",
        measure=effects.measure_name(results),
        is_plain=effect["kind"] == "levels" and len(effect["average"] or effect["contrasts"]) == 1,
        is_tested=exists(contrast["p_value"]),
        p_value=p_phrase(contrast["p_value"]),
        **values,
    )
    return [capitalised(quoted), say("answer.risk-ratio", ratio=effects.risk_ratio(ratio)) if ratio else None]


def _means(results: Results, effect: Effect, contrast: Contrast) -> Text:
    if not (quoted := effects.quoted_means(results, effect, contrast)):
        return None
    places = [at(results, effect["feature"], each["level"], named=not place) for place, (each, _) in enumerate(quoted)]
    means = points([text for _, text in quoted], places)
    return say("summary.means", average=_average(results, contrast["of_class"]), points=means)


def _counts(results: Results, effect: Effect, contrast: Contrast) -> Text:
    if effect["kind"] != "levels":
        return None
    tallies = [effects.tally_at(effect, contrast[key], None) for key in ("start", "end")]
    if "events" not in tallies[0]:
        return None
    places = [at(results, effect["feature"], contrast[key]) for key in ("start", "end")]
    return say(
        "survey.counted" if survey.is_survey(results) else "answer.counted",
        points=points([effects.events(results, each) for each in tallies], places),
    )


def _as_a_whole(effect: Effect) -> Text:
    """Report the one joint test of several comparisons or of a curve."""
    is_single = len(effect["contrasts"]) == 1 and effect["kind"] != "quartiles"
    if is_single or effect["by"] or not exists(effect["p_value"]):
        return None
    return say("answer.whole", feature=effect["feature"], p_value=p_phrase(effect["p_value"]))


def _subgroups(results: Results, effect: Effect) -> tuple[Text, Text, Text]:
    by, p_value = effect["by"] or "", effect["interaction_p_value"]
    names = {"feature": effect["feature"], "by": by}
    if not exists(p_value):
        heading = say("answer.difference-untested", **names)
    else:
        heading = say("answer.differs" if effects.differs(results, effect) else "answer.may-not-differ", **names)
    known = [each for each in effect["contrasts"] if exists(each["low"])]
    text: Text = say("answer.many-subgroups", count=len(effect["contrasts"]))
    if not known:
        text = say("answer.only-difference", feature=effect["feature"])
    # All subgroups are given or none, so that none is picked out.
    elif len(known) <= _MOST_SUBGROUPS and len({each["given"] for each in known}) == len(known):
        sizes = [
            say(
                "answer.in-subgroup",
                by=by,
                given=bare(results, by, each["given"] or ""),
                size=size(results, each, False),
            )
            for each in known
        ]
        text = say(
            "answer.by-subgroup",
            move=_move(results, effect, known[0]),
            feature=effect["feature"],
            sizes=semicolons(sizes),
        )
    if len(effect["differences"]) == 1 and exists((gap := effect["differences"][0])["low"]):
        values = {"estimate": effects.with_interval(results, gap), "p_value": p_phrase(p_value)}
        return heading, text, say("answer.two-by-two", name=effects.contrast_of_contrasts(results, effect), **values)
    return heading, text, say("answer.interaction", p_value=p_phrase(p_value)) if exists(p_value) else None


def _crude(results: Results, effect: Effect) -> tuple[Text, Text, Text]:
    contrast = effects.main_contrast(effect)
    crude = contrast and effects.matching_contrast(contrast, effect["crude"])
    assert contrast and crude
    change = "same"
    if effects.changes_conclusion(crude, contrast):
        change = "reversed" if is_clear(crude) and is_clear(contrast) else "gone" if is_clear(crude) else "hidden"
    estimates = {"crude": effects.with_interval(results, crude), "adjusted": effects.with_interval(results, contrast)}
    text = say(
        "answer.crude", measure=effects.measure_name(results), is_absorbed=bool(words.absorbed(results)), **estimates
    )
    return say("answer.adjusting", change=change), text, effects.without_adjusters(results, effect)


def _periods(results: Results, periods: EventStudy) -> tuple[Text, Text, Text]:
    after = periods["times"][periods["first_after"] :]
    ends = list({each["period"]: each for each in (after[0], after[len(after) // 2], after[-1])}.values())
    sizes = [size(results, {**each, "of_class": None}, False) for each in ends]
    places = [at(results, periods["column"], each["period"], named=each is after[0]) for each in ends]
    text = say("answer.periods", baseline=periods["baseline"], points=points(sizes, places, "answer.in-period"))
    last = {"size": sizes[-1], "period": after[-1]["period"]}
    heading = say("answer.before-and-after", feature=periods["treatment"] or periods["column"], **last)
    return heading, text, effects.pre_trend(results, periods)
