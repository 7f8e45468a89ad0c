"""Page one's opening where an effect was asked for: the answer, significant or not, and how firmly it stands."""

from collections.abc import Iterator

from regreport.checks.independence import FEWEST_CLUSTERS
from regreport.data.vocabulary import PERIOD
from regreport.findings.question.records import Contrast, Effect
from regreport.fitting.comparisons.records import is_clear
from regreport.report.blocks import Block, Bullets, Heading, Paragraph
from regreport.report.phrases import effects, words
from regreport.report.phrases.absences import absence_sentences
from regreport.report.phrases.claims import influential_rows, size
from regreport.report.phrases.refits import refit_phrase
from regreport.report.text import Text, Value, listing, say
from regreport.report.text.numbers import exists, or_nan, p_phrase, percent, significant
from regreport.results.records import Results
from regreport.results.views import as_refitted, effects_of

# Page one has room for this many contrasts in full, over all effects.
_ROOM = 4
_MOST_EFFECTS = 3
# With fewer clusters in a compared group, clustered errors are far too small.
_FEWEST_IN_GROUP = 5
# These reasons to withhold a claim speak against an effect too.
_DOUBTS = ("trend", "few_clusters", "duplicates", "group", "leak")


def answers(reported: Results) -> Iterator[Block]:
    asked = effects_of(reported)
    shown = asked[:_MOST_EFFECTS]
    for effect in shown:
        yield Heading(say("answer.heading", target=reported["data"]["target"], feature=effect["feature"]))
        yield Paragraph(list(absence_sentences(reported)) if effect is shown[0] else None)
        yield from _answer(reported, effect, room=max(_ROOM // len(shown), 1), in_full=len(shown) == 1)
    rest = [effect["feature"] for effect in asked[_MOST_EFFECTS:]]
    named = {name for effect in asked for name in (effect["feature"], effect["by"])}
    others = [claim["feature"] for claim in reported["claims"] if claim["feature"] not in named]
    yield Paragraph(
        [
            say("answer.more-effects", features=listing(rest)) if rest else None,
            say("answer.adjusters", features=listing(others, 8), count=len(others)) if others else None,
            say("associations.not-a-cause"),
        ]
    )


def _answer(results: Results, effect: Effect, room: int, in_full: bool) -> Iterator[Block]:
    yield Paragraph(cluster_warning(results, effect))
    items: list[Text] = []
    if effect["by"]:
        items += _whether_it_differs(results, effect, room)
    known = [each for each in effect["contrasts"] if exists(each["estimate"])]
    # Within the levels of `by`, all are given or none, so that no subgroup is picked out.
    chosen = known if len(known) <= room else [] if effect["by"] else _clearest(known, room)
    items += [_in_full(results, effect, contrast) for contrast in chosen]
    if items:
        yield Paragraph(_introduction(results, effect))
        yield Bullets(items)
    sentences = [_left_over(effect, len(chosen)), _as_a_whole(results, effect), *_doubts(results, effect)]
    if in_full:
        sentences += [_without_adjusters(results, effect), confounder_sentence(results, effect)]
    yield Paragraph(sentences)


def _introduction(results: Results, effect: Effect) -> Text:
    adjusters = [*effect["adjusters"], *words.absorbed(results)]
    basis = say("answer.adjusted", features=listing(adjusters, 5)) if adjusters else say("answer.unadjusted")
    if effect["by"] and not adjusters:
        basis = say("answer.only-by", by=effect["by"])
    intervals = {"level": words.level(results), "errors": words.stated_errors(results)}
    return say("associations.introduction", basis=basis, is_firth=words.is_firth(results), **intervals)


def _clearest(contrasts: list[Contrast], most: int) -> list[Contrast]:
    best = sorted(contrasts, key=lambda each: each["p_value"] if each["p_value"] is not None else 1)[:most]
    return [each for each in contrasts if each in best]


def _move(results: Results, effect: Effect, contrast: Contrast) -> Text:
    """Word the change in the feature that a contrast measures, as the subject of a sentence."""
    feature = effect["feature"]
    if effect["kind"] in ("slope", "doubling"):
        step = effects.comparison(results, effect, {**contrast, "of_class": None})
        return say("answer.step", feature=feature, step=step)
    start, end = (words.value_of(results, feature, value) for value in (contrast["start"], contrast["end"]))
    return say("answer.level", feature=feature, start=start, end=end)


def _statement(results: Results, effect: Effect, contrast: Contrast) -> Text:
    values: dict[str, Value] = {"move": _move(results, effect, contrast), "p_value": p_phrase(contrast["p_value"])}
    if not exists(contrast["low"]) or not exists(contrast["p_value"]):
        estimate = effects.with_interval(results, contrast)
        return say("answer.untested", measure=effects.measure_name(results), estimate=estimate, **values)
    if is_clear(contrast):
        return say("answer.clear", size=size(results, contrast), **values)
    estimate, low, high = effects.written(results, [contrast["estimate"], contrast["low"], contrast["high"]])
    target = results["data"]["target"]
    outcome = f"{target} = {contrast['of_class']}" if contrast["of_class"] else target
    unclear = say("answer.unclear", target=outcome, **values)
    if effects.is_ratio(results):
        return [
            unclear,
            say(
                "answer.rules-out-ratios", measure=effects.measure_name(results), estimate=estimate, low=low, high=high
            ),
        ]
    lower = low.removeprefix("−")
    return [
        unclear,
        say("answer.rules-out", measure=effects.measure_name(results), estimate=estimate, lower=lower, higher=high),
    ]


def _in_full(results: Results, effect: Effect, contrast: Contrast) -> Text:
    statement = _statement(results, effect, contrast)
    if contrast["given"] is not None:
        statement = say("answer.given", by=effect["by"], given=contrast["given"], statement=statement)
    return [statement, _means(results, effect, contrast), _crude(results, effect, contrast)]


def _means(results: Results, effect: Effect, contrast: Contrast) -> Text:
    """Give the two means, risks or rates, without which a ratio or a difference of roots or of log1p says little."""
    start, end = (effects.mean_at(effect, contrast, level) for level in (contrast["start"], contrast["end"]))
    difference = effects.matching_contrast(contrast, effect["mean_differences"])
    if effect["kind"] != "levels" or not (
        start and end and (effects.is_rescaled(results) or (difference and exists(difference["low"])))
    ):
        return None
    name = effects.mean_name(results)
    if not (difference and words.are_shares(results)):
        return say("answer.means", mean=name, start=significant(start["estimate"]), end=significant(end["estimate"]))
    points, low, high = effects.mean_texts(results, difference)
    risks = {"start": percent(start["estimate"]), "end": percent(end["estimate"])}
    return say("answer.risks", mean=name, points=points, low=low, high=high, **risks)


def _crude(results: Results, effect: Effect, contrast: Contrast) -> Text:
    crude = effects.matching_contrast(contrast, effect["crude"])
    if not crude or not exists(crude["estimate"]) or not (effect["adjusters"] or effect["by"]):
        return None
    key = "answer.crude-absorbed" if words.absorbed(results) else "answer.crude"
    sentence = say(key, measure=effects.measure_name(results), estimate=effects.with_interval(results, crude))
    # An estimate whose interval includes zero has no direction to reverse.
    is_reversed = is_clear(crude) and is_clear(contrast) and effects.changes_conclusion(crude, contrast)
    return [sentence, say("answer.reversed") if is_reversed else None]


def _whether_it_differs(results: Results, effect: Effect, room: int) -> Iterator[Text]:
    p_value, values = effect["interaction_p_value"], {"by": effect["by"], "feature": effect["feature"]}
    differs = or_nan(p_value) < 1 - results["settings"]["level"]
    is_crowded = len(effect["contrasts"]) > room
    average = [each for each in effect["average"] if exists(each["estimate"])]
    overall = [
        [
            say("answer.over-all", by=effect["by"], statement=_statement(results, effect, each)),
            _crude(results, effect, each),
        ]
        for each in _clearest(average, max(room - 1, 1) if is_crowded else 1)
    ]
    # Before a treatment there is no effect to average with the one after it.
    is_in_time = any(PERIOD.occur_in(name or "") for name in (*values.values(), effect["contrasts"][0]["given"]))
    if not differs and not is_in_time:
        yield from overall
    if len(effect["differences"]) == 1 and exists((difference := effect["differences"][0])["low"]):
        yield say(
            "answer.two-by-two",
            name=_contrast_of_contrasts(results, effect),
            estimate=effects.with_interval(results, difference),
            p_value=p_phrase(p_value),
            comparison=effects.comparison(results, effect, difference),
            given=difference["given"],
            baseline=effect["contrasts"][0]["given"],
            differs=differs,
            **values,
        )
    elif not exists(p_value):
        yield say("answer.difference-untested", **values)
    else:
        yield say("answer.differs" if differs else "answer.may-not-differ", p_value=p_phrase(p_value), **values)
    if differs and is_crowded and not is_in_time:
        yield from overall


def _contrast_of_contrasts(results: Results, effect: Effect) -> Text:
    if effects.is_ratio(results):
        return say("answer.contrast-of-ratios")
    return say("answer.contrast-of-differences" if effect["kind"] == "levels" else "answer.contrast-of-slopes")


def _left_over(effect: Effect, shown: int) -> Text:
    known = sum(exists(each["estimate"]) for each in effect["contrasts"])
    if not known:
        return say("answer.only-difference" if effect["followed"] else "answer.no-estimate", feature=effect["feature"])
    return say("answer.in-section", count=len(effect["contrasts"])) if shown < len(effect["contrasts"]) else None


def _as_a_whole(results: Results, effect: Effect) -> Text:
    """Report the one joint test of several comparisons or of a curve."""
    is_single = len(effect["contrasts"]) == 1 and effect["kind"] != "quartiles"
    if is_single or effect["by"] or not exists(effect["p_value"]):
        return None
    is_clear_whole = or_nan(effect["p_value"]) < 1 - results["settings"]["level"]
    target = results["data"]["target"]
    return say(
        "answer.whole",
        feature=effect["feature"],
        target=target,
        clear=is_clear_whole,
        p_value=p_phrase(effect["p_value"]),
    )


def _doubts(results: Results, effect: Effect) -> Iterator[Text]:
    if not (followed := effect["followed"]):
        return
    reason = next((each["reason"] for each in results["withheld"] if each["feature"] == effect["feature"]), None)
    if is_clear(followed) and reason in _DOUBTS and reason not in {each["kind"] for each in results["remedies"]}:
        yield say("answer.doubt", why=say(f"claims.withheld-{reason}", rows=influential_rows(results)))
    for refit in effect["refits"]:
        remedy = results["remedies"][refit["remedy"]] if refit["remedy"] is not None else None
        if remedy and remedy["kind"] != "plain" and effects.changes_conclusion(followed, refit["contrast"]):
            refitted = as_refitted(results, remedy)
            estimate = effects.with_interval(refitted, refit["contrast"])
            yield say("answer.other-conclusion", how=refit_phrase(results, remedy), estimate=estimate)


def cluster_warning(results: Results, effect: Effect) -> Text:
    fewest, clusters = effect["fewest_clusters"], words.plain_fit(results)["clusters"]
    if fewest is None or clusters is None:
        return None
    unit = words.cluster_column(results)
    if effect["errors"] == "classical":
        return say("answer.ignores-clusters", unit=unit)
    if _has_tiny_group(results, effect):
        return say("answer.few-in-group", count=fewest, unit=unit)
    return say("answer.few-clusters", count=clusters, unit=unit) if clusters < FEWEST_CLUSTERS else None


def _has_tiny_group(results: Results, effect: Effect) -> bool:
    fewest, clusters = effect["fewest_clusters"], words.plain_fit(results)["clusters"]
    return fewest is not None and clusters is not None and fewest < min(_FEWEST_IN_GROUP, clusters)


def followed_name(results: Results, effect: Effect, followed: Contrast) -> Text:
    """Name the contrast that is followed across the refits, for use within a sentence."""
    if followed["given"] is not None:
        return _contrast_of_contrasts(results, effect)
    name = effects.measure_name(results)
    if len(effect["average"] or effect["contrasts"]) > 1:
        name = say("answer.measure-for", measure=name, comparison=effects.comparison(results, effect, followed))
    return say("answer.measure-over", measure=name, by=effect["by"]) if effect["by"] else name


def _without_adjusters(results: Results, effect: Effect) -> Text:
    refits = [each["contrast"] for each in effect["refits"] if each["without"]]
    if len(refits) < 2 or not (followed := effect["followed"]):
        return None
    estimates = [or_nan(each["estimate"]) for each in refits]
    low, high, *_ = effects.written(results, [min(estimates), max(estimates), followed["low"], followed["high"]])
    is_all = len(refits) == len(effect["adjusters"])
    name = followed_name(results, effect, followed)
    return say("answer.stays-at" if low == high else "answer.ranges", name=name, low=low, high=high, all=is_all)


def confounder_sentence(results: Results, effect: Effect) -> Text:
    """Say how strong a confounder would have to be to explain the effect away. Only a clear effect needs one."""
    confounder, followed = effect["confounder"], effect["followed"]
    if not confounder or not followed or not exists(confounder["for_interval"]) or _has_tiny_group(results, effect):
        return None
    write = percent if confounder["measure"] == "robustness_value" else lambda value: significant(value, 2)
    sentence = say(
        f"answer.{confounder['measure']}",
        name=followed_name(results, effect, followed),
        feature=effect["feature"],
        target=results["data"]["target"],
        estimate=write(confounder["for_estimate"]),
        interval=write(confounder["for_interval"]),
    )
    if not exists(share := confounder.get("strongest_share")):
        return sentence
    benchmark = {"strongest": confounder["strongest"], "share": percent(share), "target": results["data"]["target"]}
    return [sentence, say("answer.benchmark", **benchmark)]
