"""How well the target can be predicted, in three figures that cannot mislead."""

import shlex
from collections.abc import Iterator

from regreport.report.blocks import Block, Heading, Pairs, Paragraph, Reliability
from regreport.report.phrases import survey, words
from regreport.report.phrases.commands import option_words
from regreport.report.sections.accuracy import guessed_accuracy, in_unit, new_groups, no_prediction, quoted_scores
from regreport.report.sections.recommendation import is_weak_on_test
from regreport.report.text import Text, listing, say
from regreport.report.text.numbers import count, or_nan, percent, significant
from regreport.results.records import Results
from regreport.results.records.models import RARE_SHARE, Detection
from regreport.results.views import forecast_scores

Score = tuple[Text, Text]
# An error below this share of the baseline's is rounding.
_ROUNDING = 1e-4
# One of many rows is extreme if it has this share of the variance.
_ONE_ROWS_SHARE, _MANY_ROWS = 0.1, 300


def scores(compared: Results, reported: Results) -> Iterator[Block]:
    yield Heading(say("scores.heading", target=words.predicted(compared)))
    if obstacle := no_prediction(compared):
        yield Paragraph([obstacle, new_groups(compared)])
        return
    if _is_reproduced(compared):
        yield Paragraph(say("scores.exact", target=compared["data"]["target"]))
        return
    detection = compared["comparison"]["detection"]
    yield Pairs(_of_classes(compared, detection) if detection else _of_numbers(compared), "scores")
    used = compared["settings"]["use"]
    notes = [
        say("scores.source", model=words.model(compared, compared["recommended"]), split=compared["split"]["kind"]),
        _optimism(compared, reported),
        None if detection else _of_target(compared),
        survey.note(compared, "scaled-counts"),
        _rarer_class(compared),
        new_groups(compared),
        say("recommendation.weak-on-test") if is_weak_on_test(compared) else None,
        say("scores.other-model", model=words.model(compared, used))
        if used not in (None, compared["recommended"])
        else None,
    ]
    yield Paragraph(notes, "note")


def _optimism(compared: Results, reported: Results) -> Text:
    """Say that the scores are not those of a forecast, where the tested rows lie among others of their time."""
    check = words.check_of(reported, "independence")
    is_in_time = check["reason"] in ("serial", "shared_periods") and check["status"] in ("caution", "fail")
    return say("scores.not-later") if is_in_time and compared["split"]["kind"] != "time" else None


def _of_target(results: Results) -> Text:
    """Say where the target's own shape, rather than the model, sets a score."""
    target, rows = results["data"]["target"], results["data"]["rows_used"]
    if not (summary := words.named(results["data"]["columns"], target).get("summary")) or not summary.get("sd"):
        return None
    if summary["median"] == summary["minimum"] == 0:
        return say("scores.mostly-zero", target=target)
    share = (summary["maximum"] - summary["mean"]) ** 2 / (rows * or_nan(summary["sd"]) ** 2)
    return say("scores.extreme", target=target) if share > _ONE_ROWS_SHARE and rows >= _MANY_ROWS else None


def _is_reproduced(results: Results) -> bool:
    own, baseline = (quoted_scores(results, name)[0].get("rmse") for name in (results["recommended"], "baseline"))
    return or_nan(own) < _ROUNDING * or_nan(baseline)


def _error(results: Results, value: float | None) -> Text:
    if words.are_shares(results):
        points = significant(100 * or_nan(value), 2)
        return say("scores.points", number=points)
    return in_unit(results, significant(words.rate_unit(results) * or_nan(value), 2))


def _of_numbers(results: Results) -> list[Score]:
    own, baseline = (quoted_scores(results, name)[0] for name in (results["recommended"], "baseline"))
    misses, r2 = results["comparison"]["misses"], or_nan(own["r2"])
    assert misses
    unit = words.mean_label(results) if words.rate_unit(results) > 1 else None
    return [
        (
            _error(results, misses["median"]),
            say("scores.median", most=_error(results, misses["q95"]), has_unit=bool(unit), unit=unit),
        ),
        (percent(r2), say("scores.r2")) if r2 > 0 else (percent(0), say("scores.no-r2")),
        (_error(results, own["rmse"]), say("scores.rmse", baseline=_error(results, baseline["rmse"]))),
    ]


def _event(results: Results, detection: Detection) -> Text:
    return say("scores.event", target=results["data"]["target"], level=detection["of_class"])


def _is_rare(results: Results, detection: Detection) -> bool:
    return len(results["data"]["classes"] or ()) == 2 and detection["events"] < RARE_SHARE * detection["cases"]


def _rarer_class(results: Results) -> Text:
    """Where the event is much the commoner of two classes, say how the other fares and how to make it the event."""
    detection, data = results["comparison"]["detection"], results["data"]
    if not detection or len(classes := data["classes"] or []) != 2:
        return None
    if (others := detection["cases"] - detection["events"]) >= RARE_SHARE * detection["cases"]:
        return None
    return say(
        "scores.rarer-class",
        caught=count(others - detection["false_alarms"]),
        cases=count(others),
        other=say("scores.event", target=data["target"], level=classes[0]),
        is_chosen=data["target"] in results["settings"]["reference"],
        option=shlex.join(option_words("reference", {data["target"]: classes[1]})),
    )


def _of_classes(results: Results, detection: Detection) -> list[Score]:
    event, caught, wrong = _event(results, detection), detection["caught"], detection["false_alarms"]
    is_binary = len(results["data"]["classes"] or ()) == 2
    of_events = say("effect.events-of", events=count(caught), size=count(detection["events"]))
    threshold = results["settings"]["threshold"]
    rule = "threshold" if threshold else "likelier" if is_binary else "likeliest"
    chance = f"{significant(100 * or_nan(threshold), 9, trim=True)}%"
    found: list[Score] = [(of_events, say("scores.caught", event=event, rule=rule, chance=chance))]
    if caught + wrong:
        of_alarms = say("effect.events-of", events=count(wrong), size=count(caught + wrong))
        found.append((of_alarms, say("scores.false-alarms", event=event)))
    else:
        found.append((count(0), say("scores.no-alarms", event=event, has_threshold=bool(threshold))))
    if _is_rare(results, detection):
        return [*found, (percent(detection["top_tenth"]), say("scores.top-tenth", event=event))]
    own = quoted_scores(results, results["recommended"])[0]["accuracy"]
    return [(percent(own), say("scores.accuracy", baseline=percent(guessed_accuracy(results)))), *found]


def predictability(compared: Results, reliability: Reliability) -> Text:
    """Return the title where the purpose is to predict."""
    comparison, target = compared["comparison"], compared["data"]["target"]
    if forecast := forecast_scores(compared):
        return say("headline.forecasts-within", target=target, miss=_error(compared, forecast["median"]))
    if reliability == "unreliable" or no_prediction(compared):
        return say("headline.unpredicted", target=target)
    if _is_reproduced(compared):
        return say("headline.arithmetic", subject=target, columns=listing(compared["data"]["features"], 3))
    if misses := comparison["misses"]:
        return say("headline.within", target=words.mean_label(compared), miss=_error(compared, misses["median"]))
    detection = comparison["detection"]
    assert detection
    if not _is_rare(compared, detection):
        accuracy = quoted_scores(compared, compared["recommended"])[0]["accuracy"]
        return say("headline.right", target=target, share=percent(accuracy))
    return say("headline.ranked", event=_event(compared, detection), share=percent(detection["top_tenth"]))


def predictions_caption(compared: Results) -> Text:
    if compared["data"]["classes"]:
        return say("scores.gains-chart")
    return [say("scores.predictions-chart", target=words.predicted(compared)), words.drawn_sample(compared)]
