"""An association in words: its size, its caveats, or why it is withheld."""

import math
from itertools import groupby
from operator import itemgetter

from regreport.report import words
from regreport.report.numbers import exp, given, or_nan, ratios, significant, together
from regreport.report.text import Text, listing, say
from regreport.results.records import Change, Claim, Results
from regreport.spec.scales import SCALES, Scale

_CAVEATS = ("bends", "moved", "collinear", "scale")


def target_scale(results: Results) -> Scale | None:
    return SCALES.get(results["data"]["target_scale"] or "")


def is_clear(change: Change) -> bool:
    """Whether its interval leaves out zero."""
    return or_nan(change["low"]) * or_nan(change["high"]) > 0


def size(results: Results, change: Change, scale: Scale | None, names_target: bool = True) -> Text:
    """A change in the target, with its interval."""
    estimate, low, high = (or_nan(change[key]) for key in ("estimate", "low", "high"))
    target, classes = results["data"]["target"], results["data"]["classes"]
    if classes:
        odds = say("claims.odds")
        if names_target and change["of_class"]:
            odds = say("claims.odds-against", target=target, event=change["of_class"], baseline=classes[0])
        elif names_target:
            odds = say("claims.odds-of", target=target, event=classes[1])
        ratio, least, most = ratios(exp(estimate), exp(low), exp(high))
        return say("claims.odds-ratio", ratio=ratio, odds=odds, low=least, high=most)

    mark = ""
    if scale and scale.log_base:
        estimate, low, high = (_percent_change(each, scale.log_base) for each in (estimate, low, high))
        mark = "%"
    elif scale:
        target = f"{scale.name}({target})"
    if low < 0 < high:
        _, least, most = together(estimate, low, high)
        return say("claims.no-clear-difference", named=names_target, target=target, low=least + mark, high=most + mark)
    is_higher = estimate >= 0
    if not is_higher:
        estimate, low, high = -estimate, -high, -low
    value, least, most = together(estimate, low, high)
    return say(
        "claims.higher" if is_higher else "claims.lower",
        amount=value + mark if scale else words.in_unit(results, value, target),
        named=names_target,
        target=target,
        low=least + mark,
        high=most + mark,
    )


def _percent_change(log_difference: float, base: float) -> float:
    return 100 * (exp(log_difference * math.log(base)) - 1)


def claim_sentences(results: Results, claim: Claim) -> Text:
    sentences = [_statement(results, claim)]
    if claim["partner"] and claim["kind"] != "interaction":
        sentences.append(say("claims.average", partner=claim["partner"]))
    for caveat in _CAVEATS:
        if caveat in claim["caveats"]:
            rows = _influential_rows(results)
            sentences.append(say(f"claims.caveat-{caveat}", target=results["data"]["target"], rows=rows))
    return sentences


def _statement(results: Results, claim: Claim) -> Text:
    feature, kind, scale = claim["feature"], claim["kind"], target_scale(results)
    first, *others = claim["changes"]
    second = others[0] if others else None
    said = {"feature": feature, "size": size(results, first, scale)}
    if second:
        said["second_size"] = size(results, second, scale, names_target=False)

    if kind == "doubling":
        return say("claims.doubling", **said)
    if kind == "slope":
        return say("claims.slope", step=_step(results, feature, float(first["end"])), **said)
    if kind == "interaction" and (partner := claim["partner"]):
        at, second_at = (words.value_of(results, partner, change["given"]) for change in claim["changes"][:2])
        step = _step(results, feature, float(first["end"]))
        return say("claims.interaction", step=step, partner=partner, at=at, second_at=second_at, **said)

    said["start"] = words.value_of(results, feature, first["start"])
    said["end"] = words.value_of(results, feature, first["end"])
    if second:
        said["second_end"] = words.value_of(results, feature, second["end"])
    if kind == "curve":
        return say("claims.curve-twice" if second else "claims.curve", **said)
    if not isinstance(first["end"], str):
        said["end"] = say("claims.a-value-of", value=said["end"])
    return say("claims.two-levels" if second and is_clear(second) else "claims.level", **said)


def _step(results: Results, feature: str, amount: float) -> Text:
    column = words.named(results["data"]["columns"], feature)
    if column["kind"] == "date":
        return say("claims.days-later", days=round(amount))
    if column["unit"]:
        return say("claims.amount-more", amount=words.in_unit(results, given(amount), feature))
    if amount == 1:
        return say("claims.one-unit-more")
    return say("claims.units-more", amount=significant(amount, trim=True))


def withheld_sentences(results: Results) -> Text:
    sentences = []
    by_reason = itemgetter("reason")
    for reason, entries in groupby(sorted(results["withheld"], key=by_reason), by_reason):
        features = [entry["feature"] for entry in entries]
        # The leakage check speaks of the copies themselves.
        if reason == "leak" and set(features) <= set(words.check_of(results, "leakage")["features"]):
            continue
        why = say(f"claims.withheld-{reason}", rows=_influential_rows(results))
        sentences.append(say("claims.withheld", count=len(features), features=listing(features, 4), why=why))
    return sentences


def _influential_rows(results: Results) -> int:
    return len(words.check_of(results, "influence")["rows"])
