"""An association in words: its size, what it rests on, and its caveats."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from regreport.data.blanks import indicator_name
from regreport.findings.question.records import Contrast
from regreport.fitting.comparisons.records import is_clear
from regreport.report.phrases import words
from regreport.report.phrases.means import means_of, subject, written
from regreport.report.text import Text, capitalised, listing, say
from regreport.report.text.numbers import exp, given, or_nan, percent, ratios, significant, together
from regreport.report.text.table_numbers import TableNumbers
from regreport.results.records import Change, Claim, MeanComparison, Results
from regreport.results.views import decisions_of
from regreport.spec.scales import SCALES

_CAVEATS = ("reverses", "bends", "moved", "collinear", "scale")
# From this ratio on, "twelve times" is easier to read correctly than "1,100% higher".
_MANY_TIMES = 10
# A leg of a curve is called flat if it changes by less than this share of the largest leg's change.
_FLAT = 0.2
_RATIO_DIGITS, _TWICE = 3, 1.95
# Unadjusted means are quoted if off by this share of the adjusted difference, or of half the smaller mean if larger.
_UNLIKE = 0.35


def size(results: Results, change: Change | Contrast, names_target: bool = True, in_table: bool = False) -> Text:
    """Word a change in the target, with its interval, on the scale of the model that these results describe."""
    table = TableNumbers.of(results)
    write, digits = (table.together, table.digits) if in_table else (together, _RATIO_DIGITS)
    estimate, low, high = map(or_nan, (change["estimate"], change["low"], change["high"]))
    target, scale = results["data"]["target"], SCALES.get(results["data"]["target_scale"] or "")
    if results["scale"] in ("log_odds", "log_rate"):
        return _ratio(_multiplied(results, change, names_target), estimate, low, high, digits)

    mark = ""
    if scale and scale.log_base:
        estimate, low, high = (each * math.log(scale.log_base) for each in (estimate, low, high))
        if low > 0 and exp(estimate) >= _MANY_TIMES:
            return _ratio(say("claims.as-much", named=names_target, target=target), estimate, low, high, digits)
        estimate, low, high = map(percent_change, (estimate, low, high))
        mark = "%"
    elif scale:
        target = f"{scale.name}({target})"
    if low < 0 < high:
        _, least, most = write(estimate, low, high)
        return say("claims.no-clear-difference", named=names_target, target=target, low=least + mark, high=most + mark)
    is_higher = estimate >= 0
    if not is_higher:
        estimate, low, high = -estimate, -high, -low
    value, least, most = write(estimate, low, high)
    return say(
        "claims.higher" if is_higher else "claims.lower",
        amount=value + mark if scale else words.in_unit(results, value, target),
        named=names_target,
        target=target,
        low=least + mark,
        high=most + mark,
    )


def _ratio(multiplied: Text, estimate: float, low: float, high: float, digits: int) -> Text:
    ratio, least, most = ratios(exp(estimate), exp(low), exp(high), digits=digits)
    return say("claims.ratio", ratio=ratio, multiplied=multiplied, low=least, high=most)


def _multiplied(results: Results, change: Change | Contrast, names_target: bool) -> Text:
    """Name the quantity that a ratio multiplies, such as the odds or a rate."""
    target, classes, settings = results["data"]["target"], results["data"]["classes"], results["settings"]
    if results["scale"] == "log_rate":
        return say(
            f"claims.{words.ratio_kind(results)}", named=names_target, target=target, exposure=settings["exposure"]
        )
    if not names_target:
        return say("claims.odds")
    if not classes:
        key = "claims.odds-against-failures" if settings["failures"] else "claims.odds-of-success"
        return say(key, target=target, failures=settings["failures"])
    if "event_level" in results["data"]:
        return say("claims.odds-of-higher", target=target)
    if change["of_class"]:
        return say("claims.odds-against", target=target, event=change["of_class"], baseline=classes[0])
    return say("claims.odds-of", target=target, event=classes[1])


def percent_change(log_difference: float) -> float:
    return 100 * (exp(log_difference) - 1)


def claim_sentences(reported: Results, claim: Claim) -> Text:
    if claim["kind"] == "unit":
        return _variation(reported, claim)
    sentences: list[Text] = [
        compared_sentences(reported, claim),
        _per_step(reported, claim),
        unadjusted_sentence(reported, claim),
        _basis(reported, claim),
    ]
    sentences += [_caveat(reported, claim, caveat) for caveat in _CAVEATS if caveat in claim["caveats"]]
    return [*sentences, _with_outliers(reported, claim)]


def _caveat(results: Results, claim: Claim, caveat: str) -> Text:
    if caveat == "bends":
        bends = words.check_of(results, "linearity")["evidence"]["bends"]
        own = [bend for bend in bends if claim["feature"] in bend["features"]]
        if own and all(bend["shape"] == "interaction" for bend in own):
            partners = [name for bend in own for name in bend["features"] if name != claim["feature"]]
            return say("claims.caveat-interacts", partners=listing(partners, 3))
    if caveat == "reverses":
        main = _widest(claim["comparisons"])
        first, second = means_of(results, *main["observed"])
        start, end = (_at(results, claim, main[key]) for key in ("start", "end"))
        return say("claims.caveat-reverses", first=first, second=second, start=start, end=end, because=_because(claim))
    rows, target = influential_rows(results), results["data"]["target"]
    return say(f"claims.caveat-{caveat}", target=target, rows=rows, kind=claim["kind"])


def _basis(results: Results, claim: Claim) -> Text:
    """Say what is not held fixed in the claim's comparison."""
    opposed = claim["opposed"]
    alike = [name for name in claim["together_with"] if name not in opposed]
    sized = [in_brief(results, name, [each]) for name, each in claim["on_their_own"].items()]
    return [
        say("claims.together", others=listing(alike, 4), count=len(alike)) if alike else None,
        say("claims.opposed", others=listing(opposed, 4), count=len(opposed)) if opposed else None,
        say("claims.on-their-own", features=listing(sized), count=len(sized)) if sized else None,
        say("claims.between-units", unit=words.cluster_column(results)) if claim["basis"] == "between_units" else None,
    ]


def unadjusted_sentence(results: Results, claim: Claim) -> Text:
    """Quote the unadjusted means, if a reader who worked them out would not recognise the adjusted ones."""
    if "unlike" not in claim["caveats"] or "reverses" in claim["caveats"] or claim["basis"] == "alone":
        return None
    first, last = claim["comparisons"][0], claim["comparisons"][0 if claim["kind"] == "levels" else -1]
    adjusted = np.array([first["start_mean"], last["end_mean"]], float)
    observed = np.array([first["observed"][0], last["observed"][1]], float)
    span = np.ptp([or_nan(each[key]) for each in (first, last) for key in ("start_mean", "end_mean")])
    discrepancies, is_shrunk = np.abs(adjusted - observed), np.ptp(observed) > 2 * span
    # The smaller mean can be far off in relative terms, yet only slightly off compared with the difference.
    is_off = (discrepancies > np.maximum(np.abs(observed) / 2, span / 10)).any()
    if not (is_shrunk or is_off or discrepancies.max() > _UNLIKE * max(span, np.abs(observed).min() / 2)):
        return None
    means = means_of(results, *observed, *adjusted)
    start, end = _at(results, claim, first["start"]), _at(results, claim, last["end"])
    is_plain = len(claim["comparisons"]) == 1
    values = {"start": start, "end": end, "is_plain": is_plain, "because": _because(claim)}
    return say("claims.unadjusted", first=means[0], second=means[1], **values)


def _because(claim: Claim) -> Text:
    return say("claims.because", confounder=claim["confounder"]) if claim["confounder"] else ""


def in_brief(
    results: Results,
    feature: str,
    comparisons: Sequence[MeanComparison],
    partner: str | None = None,
    calendar: str | None = None,
) -> Text:
    """Name a feature with the two means that lie furthest apart, or with the three of a curve that turns."""
    main = _widest(comparisons)
    if legs := _turning_legs(comparisons):
        means = means_of(results, legs[0]["start_mean"], *(each["end_mean"] for each in legs), digits=2)
        places = [_value(results, feature, at, calendar) for at in (legs[0]["start"], *(each["end"] for each in legs))]
        said = dict(zip(("first", "peak", "second", "start", "turn", "end"), (*means, *places), strict=True))
        return say("claims.in-brief-turning", feature=feature, **said)
    first, second = means_of(results, main["start_mean"], main["end_mean"], digits=2)
    start, end = (_value(results, feature, main[key], calendar) for key in ("start", "end"))
    values = {
        "feature": _indicated_column(results, feature) or feature,
        "first": first,
        "second": second,
        "start": start,
        "end": end,
    }
    if partner and main["given"] is not None:
        return say(
            "claims.in-brief-given",
            partner=partner,
            given=_given(results, comparisons, partner, main["given"]),
            **values,
        )
    return say("claims.in-brief-of-class" if main["of_class"] else "claims.in-brief", event=main["of_class"], **values)


def _turning_legs(comparisons: Sequence[MeanComparison]) -> tuple[MeanComparison, MeanComparison] | None:
    """Return the first two consecutive legs of a curve that clearly go in opposite directions, or None."""
    for before, after in pairwise(comparisons):
        is_curve = before["end"] == after["start"] and not (before["of_class"] or isinstance(before["end"], str))
        if is_curve and is_clear(before) and is_clear(after) and _change(before) * _change(after) < 0:
            return before, after
    return None


def claim_in_brief(results: Results, claim: Claim) -> Text:
    if claim["kind"] == "unit" and "calendar" not in claim:
        return say("claims.unit-in-brief", feature=claim["feature"], share=_rough_percent(claim["share"]))
    if not claim["comparisons"]:
        return _with_direction(claim)
    said = in_brief(results, claim["feature"], claim["comparisons"], claim["partner"], claim.get("calendar"))
    return say("claims.in-brief-reversed", said=said) if "reverses" in claim["caveats"] else said


def _with_direction(claim: Claim) -> Text:
    if claim["kind"] not in ("slope", "doubling"):
        return claim["feature"]
    return say("claims.in-brief-direction", feature=claim["feature"], rises=or_nan(claim["changes"][0]["estimate"]) > 0)


def _widest(comparisons: Sequence[MeanComparison]) -> MeanComparison:
    return max(comparisons, key=lambda each: abs(_change(each)))


def _change(comparison: MeanComparison) -> float:
    return or_nan(comparison["end_mean"]) - or_nan(comparison["start_mean"])


def _at(results: Results, claim: Claim, value: float | str) -> Text:
    return _value(results, claim["feature"], value, claim.get("calendar"))


def _value(results: Results, feature: str, value: float | str, calendar: str | None) -> Text:
    if _indicated_column(results, feature):
        return say("claims.where-blank" if value else "claims.where-filled")
    if calendar in ("month", "weekday"):
        return say(f"claims.in-{calendar}", number=f"n{value}")
    if words.named(results["data"]["columns"], feature).get("kind") == "date" or calendar:
        return say("claims.at-date", value=str(value))
    if not isinstance(value, str) and value % 1 and float(f"{value:.5g}") != value:
        # A computed value that many rows share, such as a third, is rounded.
        value = float(f"{value:.3g}") if abs(value) < 10 else round(value, 2)
    key = "claims.for-level" if isinstance(value, str) else "claims.at-value"
    return say(key, value=words.value_of(results, feature, value))


def _indicated_column(results: Results, feature: str) -> str | None:
    """Return the column whose missing values this indicator feature marks, or None if it is not an indicator."""
    return next((name for name in results["settings"]["gaps_as_level"] if indicator_name(name) == feature), None)


def _name(results: Results, claim: Claim) -> Text:
    feature = _indicated_column(results, claim["feature"]) or claim["feature"]
    return say("claims.feature-not-adjusted" if claim["basis"] == "alone" else "claims.feature", feature=feature)


def compared_sentences(results: Results, claim: Claim) -> Text:
    """Word the first comparison in full, and each further one by what is new in it."""
    sentences: list[Text] = []
    for position, each in enumerate(claim["comparisons"]):
        first, second, size = written(results, each, follows=position > 0 and each["given"] is None)
        said: dict[str, Text] = {"end": _at(results, claim, each["end"]), "second": second, "size": size}
        if each["given"] is not None and (partner := claim["partner"]):
            said |= {
                "first": first,
                "partner": partner,
                "given": _given(results, claim["comparisons"], partner, each["given"]),
            }
            key = "claims.compared-given-too" if position else "claims.compared-given"
        else:
            starts_unclear = len(claim["comparisons"]) > 1 and claim["kind"] == "curve" and not is_clear(each)
            key = "claims.compared-unclear" if starts_unclear else "claims.compared"
            if position and claim["kind"] == "levels":
                key, said["start"] = "claims.next-level", _at(results, claim, each["start"])
            elif position:
                is_flat = not is_clear(each) or abs(_change(each)) < _FLAT * abs(_change(_widest(claim["comparisons"])))
                key = "claims.next-leg"
                if is_flat:
                    key = "claims.next-leg-flat" if is_clear(each) else "claims.next-leg-unclear"
                    said["second"] = means_of(results, claim["comparisons"][0]["start_mean"], each["end_mean"])[1]
        if not position:
            said |= {"feature": _name(results, claim), "subject": subject(results, each["of_class"]), "first": first}
            said["start"] = _at(results, claim, each["start"])
        sentences.append(say(key, **said))
    return sentences


def _given(results: Results, comparisons: Sequence[MeanComparison], partner: str, value: float | str) -> Text:
    """Word the partner's value. For a number with many values, name the third of the rows that it stands for."""
    text = words.value_of(results, partner, value)
    if isinstance(value, str) or not any(each.get("is_third") for each in comparisons):
        return text
    is_highest = all(value >= float(each["given"] or 0) for each in comparisons)
    return say("claims.in-third", is_highest=is_highest)


def _per_step(results: Results, claim: Claim) -> Text:
    """Restate a line or a power law as a change per step, unless that would involve odds."""
    scale = SCALES.get(results["data"]["target_scale"] or "")
    if (
        claim["kind"] not in ("slope", "doubling")
        or claim["partner"]
        # A finding without close companions can be of a model on another scale.
        or claim not in results["claims"]
        or results["scale"] == "log_odds"
        or claim["comparisons"][0]["observed"] == [claim["comparisons"][0][key] for key in ("start_mean", "end_mean")]
    ):
        return None
    (change,), (compared,) = claim["changes"], claim["comparisons"]
    estimate, base = or_nan(change["estimate"]), scale.log_base if scale else math.e
    is_one_step = not isinstance(compared["end"], str) and compared["end"] - float(compared["start"]) <= float(
        change["end"]
    )
    is_fraction = float(change["end"]) < 1 and all(
        isinstance(compared[key], float) and compared[key] % 1 == 0 for key in ("start", "end")
    )
    if not base or (claim["kind"] == "slope" and (is_one_step or is_fraction)):
        return None
    way = "more" if estimate > 0 else "less"
    if results["scale"] == "difference":
        amount = words.in_unit(results, significant(abs(estimate), 2), results["data"]["target"])
    else:
        ratio = exp(estimate * math.log(base))
        amount, way = (significant(ratio, 2), "times") if ratio >= _TWICE else (_rough_percent(abs(ratio - 1)), way)
    if claim["kind"] == "slope":
        step = step_phrase(results, claim["feature"], float(change["end"]))
    else:
        factor = float(change["end"]) / float(change["start"])
        step = (
            say("claims.doubling") if math.isclose(factor, 2) else say("claims.amount-more", amount=percent(factor - 1))
        )
    return capitalised(say("claims.per-step", step=step, amount=amount, way=way))


def _rough_percent(share: float | None) -> str:
    return ">99%" if 0.995 < or_nan(share) < 1 else percent(float(f"{or_nan(share):.2g}"))


def _variation(results: Results, claim: Claim) -> Text:
    if "calendar" in claim:
        return compared_sentences(results, claim)
    first, second = means_of(results, *claim["extremes"])
    named = [_at(results, claim, each[key]) for each in claim["comparisons"] for key in ("start", "end")]
    start, end = named or [say("claims.in-lowest"), say("claims.in-highest")]
    values = {"feature": claim["feature"], "share": _rough_percent(claim["share"]), "subject": subject(results, None)}
    key = "claims.unit-constant" if claim["share"] > 1 - 1e-9 else "claims.unit"
    among = say("claims.well-filled", count=claim["fewest_rows"]) if "fewest_rows" in claim else None
    target = results["data"]["target"]
    return [say(key, first=first, second=second, start=start, end=end, target=target, **values), among]


def _with_outliers(reported: Results, claim: Claim) -> Text:
    """Word the same comparison with the excluded outliers put back, if that changes it."""
    # If nothing else was decided, the fit with the outliers is the plain model.
    kind = "with_outliers" if len(decisions_of(reported)) > 1 else "plain"
    tried = [remedy["kind"] for remedy in reported["remedies"] if remedy["refit"]]
    entry = next((each for each in reported["verdict"]["sensitivity"] if each["feature"] == claim["feature"]), None)
    outliers = decisions_of(reported, "outliers")
    if not outliers or kind not in tried or not entry or claim["basis"] not in ("adjusted", "group"):
        return None
    own, other = (entry["fits"][position] for position in (0, 1 + tried.index(kind)))
    if not own["comparison"] or not (compared := other["comparison"]):
        return None
    change = _change(compared)
    if other["holds"] and or_nan(own["comparison"]["low"]) <= change <= or_nan(own["comparison"]["high"]):
        return None
    first, second, size = written(reported, compared)
    start, end = (_at(reported, claim, compared[key]) for key in ("start", "end"))
    values = {"first": first, "second": second, "size": size, "start": start, "end": end}
    return say("claims.with-outliers", count=len(outliers[0]["subjects"]), **values)


def step_phrase(results: Results, feature: str, amount: float) -> Text:
    column = words.named(results["data"]["columns"], feature)
    if column["kind"] == "date":
        return say("claims.days-later", days=round(amount))
    if column["unit"]:
        return say("claims.amount-more", amount=words.in_unit(results, given(amount), feature))
    if amount == 1:
        return say("claims.one-unit-more")
    return say("claims.units-more", amount=significant(amount, trim=True))


def influential_rows(results: Results) -> int:
    return len(words.check_of(results, "influence")["rows"])
