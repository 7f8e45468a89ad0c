"""An association in words: its size, what it rests on, and its caveats."""

import math
from collections.abc import Collection, Sequence
from itertools import groupby, pairwise

import numpy as np

from regreport.fitting.comparisons.records import is_clear
from regreport.report.phrases import words
from regreport.report.phrases.means import change_of, means_of, subject, worded, written
from regreport.report.phrases.sizes import step_phrase
from regreport.report.phrases.values import at, column_of, is_number, subgroup
from regreport.report.text import Text, capitalised, listing, say
from regreport.report.text.numbers import exp, or_nan, percent, significant
from regreport.results.records import Claim, MeanComparison, Results
from regreport.results.views import decisions_of
from regreport.spec.scales import SCALES

_CAVEATS = ("bends", "moved", "collinear", "scale")
# A leg of a curve is called flat if it changes by less than this share of the largest leg's change.
_FLAT = 0.2
_TWICE = 1.95
# Unadjusted means are quoted if off by this share of the adjusted difference, or of half the smaller mean if larger.
_UNLIKE = 0.25


def claim_sentences(reported: Results, claim: Claim) -> Text:
    if claim["kind"] == "unit":
        return _variation(reported, claim)
    return [
        compared_sentences(reported, claim),
        between_units(reported, [claim]),
        qualifications(reported, claim),
        details(reported, claim),
    ]


def between_units(reported: Results, claims: Sequence[Claim]) -> Text:
    names = [claim["feature"] for claim in claims if claim["basis"] == "between_units"]
    return say("claims.between-units", features=listing(names), unit=words.cluster_column(reported)) if names else None


def qualifications(reported: Results, claim: Claim) -> Text:
    """Say what a reader must know beside the size: what moves with it, and what the rows show without the model."""
    return [
        _followers(reported, claim),
        _caveat(reported, claim, "reverses")
        if "reverses" in claim["caveats"]
        else unadjusted_sentence(reported, claim),
        with_outliers(reported, claim),
    ]


def _followers(results: Results, claim: Claim) -> Text:
    """Name the features that move with this one, and which way if all are numbers: levels have no order."""
    if not (names := claim["together_with"]):
        return None
    roles = {words.named(results["data"]["columns"], name).get("kind") for name in (claim["feature"], *names)}
    way = "tied"
    if "category" not in roles and claim["kind"] != "levels" and len(claim["opposed"]) in (0, len(names)):
        way = "opposed" if claim["opposed"] else "together"
    return say(f"claims.{way}", others=listing(names, 3), count=len(names))


def on_their_own(results: Results, claim: Claim, told: Collection[str] = ()) -> Text:
    sized = [in_brief(results, name, [each]) for name, each in claim["on_their_own"].items() if name not in told]
    return say("claims.on-their-own", features=listing(sized), count=len(sized)) if sized else None


def details(reported: Results, claim: Claim, told: Collection[str] = ()) -> list[Text]:
    """Return the sentences that page one has no room for. It has sized the features that are `told`."""
    if claim["kind"] == "unit":
        return []
    members = claim["together_with"]
    sentences = [
        _per_step(reported, claim),
        say("claims.members", others=listing(members, 12)) if len(members) > 3 else None,
        on_their_own(reported, claim, told),
        *(_caveat(reported, claim, caveat) for caveat in _CAVEATS if caveat in claim["caveats"]),
    ]
    return list(filter(None, sentences))


def _caveat(results: Results, claim: Claim, caveat: str) -> Text:
    if caveat == "bends":
        bends = words.check_of(results, "linearity")["evidence"]["bends"]
        own = [bend for bend in bends if claim["feature"] in bend["features"]]
        if own and all(bend["shape"] == "interaction" for bend in own):
            partners = [name for bend in own for name in bend["features"] if name != claim["feature"]]
            return say("claims.caveat-interacts", partners=listing(partners, 3))
    if caveat == "reverses":
        main = widest(claim["comparisons"])
        first, second = means_of(results, *main["observed"])
        start, end = (claim_at(results, claim, main[key]) for key in ("start", "end"))
        return say("claims.caveat-reverses", first=first, second=second, start=start, end=end, because=_because(claim))
    rows, target = influential_rows(results), results["data"]["target"]
    return say(f"claims.caveat-{caveat}", target=target, rows=rows, kind=claim["kind"])


def _outermost(claim: Claim) -> tuple[MeanComparison, MeanComparison]:
    return claim["comparisons"][0], claim["comparisons"][0 if claim["kind"] == "levels" else -1]


def is_reversed(claim: Claim) -> bool:
    """Tell whether the rows as they are go the other way, beyond their noise."""
    first, last = _outermost(claim)
    observed = or_nan(last["observed"][1]) - or_nan(first["observed"][0])
    is_opposed = observed * (or_nan(last["end_mean"]) - or_nan(first["start_mean"])) < 0
    # The ends of a curve that turns say nothing of its direction.
    is_opposed = is_opposed and not turning_legs(claim["comparisons"])
    return "reverses" in claim["caveats"] or ("unlike" in claim["caveats"] and is_opposed)


def unadjusted_sentence(results: Results, claim: Claim) -> Text:
    """Quote the unadjusted means, if a reader who worked them out would not recognise the adjusted ones."""
    if "unlike" not in claim["caveats"] or "reverses" in claim["caveats"] or claim["basis"] == "alone":
        return None
    first, last = _outermost(claim)
    adjusted = np.array([first["start_mean"], last["end_mean"]], float)
    observed = np.array([first["observed"][0], last["observed"][1]], float)
    span = np.ptp([or_nan(each[key]) for each in (first, last) for key in ("start_mean", "end_mean")])
    discrepancies, is_shrunk = np.abs(adjusted - observed), np.ptp(observed) > 2 * span
    is_swollen = np.ptp(adjusted) > 2 * np.ptp(observed)
    # The smaller mean can be far off in relative terms, yet only slightly off compared with the difference.
    is_off = (discrepancies > np.maximum(np.abs(observed) / 2, span / 10)).any()
    if not (is_shrunk or is_swollen or is_off or discrepancies.max() > _UNLIKE * max(span, np.abs(observed).min() / 2)):
        return None
    means = means_of(results, *observed, *adjusted)
    start, end = claim_at(results, claim, first["start"]), claim_at(results, claim, last["end"])
    is_plain = len(claim["comparisons"]) == 1 and "other_levels" not in claim
    values = {
        "start": start,
        "end": end,
        "is_plain": is_plain,
        "is_reversed": is_reversed(claim),
        "because": _because(claim),
    }
    return say("claims.unadjusted", first=means[0], second=means[1], **values)


def _because(claim: Claim) -> Text:
    return say("claims.because", confounder=claim["confounder"]) if claim["confounder"] else ""


def in_brief(results: Results, feature: str, comparisons: Sequence[MeanComparison]) -> Text:
    return say("claims.in-brief", feature=column_of(results, feature), means=brief_means(results, feature, comparisons))


def brief_means(
    results: Results,
    feature: str,
    comparisons: Sequence[MeanComparison],
    partner: str | None = None,
    calendar: str | None = None,
) -> Text:
    """Give the two means that lie furthest apart, or the three of a curve that turns."""
    main = widest(comparisons)
    if legs := turning_legs(comparisons):
        means = means_of(results, legs[0]["start_mean"], *(each["end_mean"] for each in legs), digits=2)
        places = [
            at(results, feature, place, calendar) for place in (legs[0]["start"], *(each["end"] for each in legs))
        ]
        said = dict(zip(("first", "peak", "second", "start", "turn", "end"), (*means, *places), strict=True))
        return say("claims.brief-turning", **said)
    first, second = means_of(results, main["start_mean"], main["end_mean"], digits=2)
    start, end = (at(results, feature, main[key], calendar) for key in ("start", "end"))
    text = say("claims.brief-means", first=first, second=second, start=start, end=end)
    text = say("claims.brief-of-class", event=main["of_class"], means=text) if main["of_class"] else text
    if partner and main["given"] is not None:
        given = subgroup(results, comparisons, partner, main["given"])
        return say("claims.brief-given", means=text, partner=partner, given=given)
    return text


def turning_legs(comparisons: Sequence[MeanComparison]) -> tuple[MeanComparison, MeanComparison] | None:
    """Return the first two consecutive legs of a curve that clearly go in opposite directions, or None."""
    for before, after in pairwise(comparisons):
        is_curve = before["end"] == after["start"] and not (before["of_class"] or isinstance(before["end"], str))
        if is_curve and is_clear(before) and is_clear(after) and change_of(before) * change_of(after) < 0:
            return before, after
    return None


def claim_brief_means(results: Results, claim: Claim) -> Text:
    if claim["kind"] == "unit" and "calendar" not in claim:
        if is_constant(claim):
            return say("claims.brief-constant", target=results["data"]["target"])
        return say("claims.brief-unit", share=rough_percent(claim["share"]))
    comparisons = [claim["across"]] if "across" in claim else claim["comparisons"]
    return brief_means(results, claim["feature"], comparisons, claim["partner"], claim.get("calendar"))


def claim_in_brief(results: Results, claim: Claim) -> Text:
    if not claim["comparisons"] and claim["kind"] != "unit":
        return _with_direction(claim)
    said = say("claims.in-brief", feature=column_of(results, claim["feature"]), means=claim_brief_means(results, claim))
    return say("claims.in-brief-reversed", said=said) if "reverses" in claim["caveats"] else said


def _with_direction(claim: Claim) -> Text:
    if claim["kind"] not in ("slope", "doubling"):
        return claim["feature"]
    return say("claims.in-brief-direction", feature=claim["feature"], rises=or_nan(claim["changes"][0]["estimate"]) > 0)


def widest(comparisons: Sequence[MeanComparison]) -> MeanComparison:
    return max(comparisons, key=lambda each: abs(change_of(each)))


def main_comparison(claim: Claim) -> MeanComparison:
    is_first = claim["kind"] == "levels" or claim["comparisons"][0]["given"] is not None
    return claim["comparisons"][0] if is_first else claim.get("across") or widest(claim["comparisons"])


def goes_one_way(claim: Claim) -> bool:
    """Tell whether one comparison sums up the finding, in all rows and along all of its stretch."""
    return not claim["partner"] and (claim["kind"] == "levels" or len(claim["comparisons"]) == 1 or "across" in claim)


def is_mainly(comparisons: Sequence[MeanComparison]) -> bool:
    """Tell whether a difference in one subgroup is hardly there in the other."""
    main, other = comparisons
    return is_clear(main) and abs(change_of(other)) < _FLAT * abs(change_of(main))


def level_count(results: Results, claim: Claim) -> int:
    """Return how many levels a finding about a category chooses from, or 0."""
    summary = words.named(results["data"]["columns"], column_of(results, claim["feature"])).get("summary")
    return summary.get("levels", 0) if summary and claim["kind"] == "levels" else 0


def quoted_means(results: Results, claim: Claim) -> dict[float | str, tuple[float, Text]]:
    """Return the means that page one quotes, and their text, by the feature's value. Of subgroups, the first's."""
    main = main_comparison(claim)
    own = [each for each in (*claim["comparisons"], main) if each["given"] == main["given"]]
    # An unclear stretch beyond the main comparison would seem to contradict it.
    own = [each for each in own if each is main or is_clear(each) or claim["kind"] == "levels" or "across" in claim]
    means = {
        value: or_nan(mean)
        for each in own
        for value, mean in ((each["start"], each["start_mean"]), (each["end"], each["end_mean"]))
    }
    means |= {each["level"]: each["mean"] for each in claim.get("other_levels", ()) if each["mean"] is not None}
    # Numbered levels keep their order, and several others go from the highest mean down.
    values = sorted(means, key=float) if all(map(is_number, means)) else list(means)
    if claim["kind"] == "levels" and len(means) > 2 and not all(map(is_number, means)):
        values.sort(key=lambda value: -means[value])
    texts = means_of(results, *(means[value] for value in values), place=worded(results, main).place)
    return {value: (means[value], text) for value, text in zip(values, texts, strict=True)}


def extreme_of(claim: Claim) -> tuple[float | str, bool] | None:
    """Return where a curve turns, and whether at a peak, if it turns once and no quoted mean lies beyond."""
    if not (legs := turning_legs(claim["comparisons"])):
        return None
    rises = [change_of(each) > 0 for each in claim["comparisons"] if is_clear(each)]
    if len(list(groupby(rises))) > 2:
        return None
    sign = math.copysign(1, change_of(legs[0]))
    means = [sign * or_nan(mean) for each in claim["comparisons"] for mean in (each["start_mean"], each["end_mean"])]
    return (legs[0]["end"], sign > 0) if sign * or_nan(legs[0]["end_mean"]) >= max(means) else None


def claim_at(results: Results, claim: Claim, value: float | str, named: bool = False) -> Text:
    return at(results, claim["feature"], value, claim.get("calendar"), named)


def _name(results: Results, claim: Claim) -> Text:
    feature = column_of(results, claim["feature"])
    return say("claims.feature-not-adjusted" if claim["basis"] == "alone" else "claims.feature", feature=feature)


def compared_sentences(results: Results, claim: Claim) -> Text:
    """Word the first comparison in full, and each further one by what is new in it."""
    sentences: list[Text] = []
    for position, each in enumerate(claim["comparisons"]):
        first, second, size = written(results, each, follows=position > 0 and each["given"] is None)
        said: dict[str, Text] = {"end": claim_at(results, claim, each["end"]), "second": second, "size": size}
        if each["given"] is not None and (partner := claim["partner"]):
            said |= {
                "first": first,
                "partner": partner,
                "given": subgroup(results, claim["comparisons"], partner, each["given"]),
            }
            key = "claims.compared-given-too" if position else "claims.compared-given"
        else:
            starts_unclear = len(claim["comparisons"]) > 1 and claim["kind"] == "curve" and not is_clear(each)
            key = "claims.compared-unclear" if starts_unclear else "claims.compared"
            if position and claim["kind"] == "levels":
                key, said["start"] = "claims.next-level", claim_at(results, claim, each["start"])
            elif position:
                is_flat = not is_clear(each) or abs(change_of(each)) < _FLAT * abs(
                    change_of(widest(claim["comparisons"]))
                )
                key = "claims.next-leg"
                if is_flat:
                    key = "claims.next-leg-flat" if is_clear(each) else "claims.next-leg-unclear"
                    said["second"] = means_of(results, claim["comparisons"][0]["start_mean"], each["end_mean"])[1]
        if not position:
            said |= {"feature": _name(results, claim), "subject": subject(results, each["of_class"]), "first": first}
            said["start"] = claim_at(results, claim, each["start"])
        sentences.append(say(key, **said))
    return sentences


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
        amount, way = (significant(ratio, 2), "times") if ratio >= _TWICE else (rough_percent(abs(ratio - 1)), way)
    if claim["kind"] == "slope":
        step = step_phrase(results, claim["feature"], float(change["end"]))
    else:
        factor = float(change["end"]) / float(change["start"])
        step = (
            say("claims.doubling") if math.isclose(factor, 2) else say("claims.amount-more", amount=percent(factor - 1))
        )
    return capitalised(say("claims.per-step", step=step, amount=amount, way=way))


def rough_percent(share: float | None) -> str:
    return ">99%" if 0.995 < or_nan(share) < 1 else percent(float(f"{or_nan(share):.2g}"))


def is_constant(claim: Claim) -> bool:
    """Tell whether the target never varies within a unit, so that the unit accounts for it by construction."""
    return claim["share"] > 1 - 1e-9


def _variation(results: Results, claim: Claim) -> Text:
    if "calendar" in claim:
        return compared_sentences(results, claim)
    first, second = means_of(results, *claim["extremes"])
    named = [claim_at(results, claim, each[key]) for each in claim["comparisons"] for key in ("start", "end")]
    start, end = named or [say("claims.in-lowest"), say("claims.in-highest")]
    values = {"feature": claim["feature"], "share": rough_percent(claim["share"]), "subject": subject(results, None)}
    key = "claims.unit-constant" if is_constant(claim) else "claims.unit"
    among = say("claims.well-filled", count=claim["fewest_rows"]) if "fewest_rows" in claim else None
    target = results["data"]["target"]
    return [say(key, first=first, second=second, start=start, end=end, target=target, **values), among]


def with_outliers(reported: Results, claim: Claim) -> Text:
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
    change = change_of(compared)
    if other["holds"] and or_nan(own["comparison"]["low"]) <= change <= or_nan(own["comparison"]["high"]):
        return None
    first, second, size = written(reported, compared)
    start, end = (claim_at(reported, claim, compared[key]) for key in ("start", "end"))
    values = {"first": first, "second": second, "size": size, "start": start, "end": end}
    return say("claims.with-outliers", count=len(outliers[0]["subjects"]), **values)


def influential_rows(results: Results) -> int:
    return len(words.check_of(results, "influence")["rows"])
