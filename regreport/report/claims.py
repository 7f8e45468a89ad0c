"""An association in words: its size, what it rests on, and its caveats."""

import math

from regreport.question.records import Contrast
from regreport.report import words
from regreport.report.numbers import exp, given, or_nan, percent, ratios, significant, together
from regreport.report.table_numbers import TableNumbers
from regreport.report.text import Text, listing, say
from regreport.results.records import Change, Claim, Results
from regreport.results.views import decisions_of
from regreport.spec.scales import SCALES

_CAVEATS = ("reverses", "bends", "moved", "collinear", "scale")
# From here on, "twelve times" is read more surely than "1,100% higher".
_MANY_TIMES = 10
_RATIO_DIGITS = 3


def is_clear(change: Change | Contrast) -> bool:
    """Whether its interval leaves out zero."""
    return or_nan(change["low"]) * or_nan(change["high"]) > 0


def size(results: Results, change: Change | Contrast, names_target: bool = True, in_table: bool = False) -> Text:
    """A change in the target, with its interval, on the scale of the model that these results are about."""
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
    """What a ratio is of."""
    target, classes, settings = results["data"]["target"], results["data"]["classes"], results["settings"]
    if results["scale"] == "log_rate":
        key = "claims.rate" if settings["exposure"] else "claims.count"
        return say(key, named=names_target, target=target, exposure=settings["exposure"])
    if not names_target:
        return say("claims.odds")
    if not classes:
        key = "claims.odds-against-failures" if settings["failures"] else "claims.odds-of-success"
        return say(key, target=target, failures=settings["failures"])
    if change["of_class"]:
        return say("claims.odds-against", target=target, event=change["of_class"], baseline=classes[0])
    return say("claims.odds-of", target=target, event=classes[1])


def percent_change(log_difference: float) -> float:
    return 100 * (exp(log_difference) - 1)


def claim_sentences(reported: Results, claim: Claim) -> Text:
    sentences: list[Text] = [_statement(reported, claim), _basis(reported, claim)]
    if claim["partner"] and claim["kind"] != "interaction":
        sentences.append(say("claims.average", partner=claim["partner"]))
    for caveat in _CAVEATS:
        # Naming the group says more than that there is one.
        if caveat in claim["caveats"] and not (caveat == "collinear" and claim["together_with"]):
            sentences.append(_caveat(reported, claim, caveat))
    return [*sentences, _with_outliers(reported, claim)]


def _caveat(results: Results, claim: Claim, caveat: str) -> Text:
    if caveat == "bends":
        bends = words.check_of(results, "linearity")["evidence"]["bends"]
        own = [bend for bend in bends if claim["feature"] in bend["features"]]
        if own and all(bend["shape"] == "interaction" for bend in own):
            partners = [name for bend in own for name in bend["features"] if name != claim["feature"]]
            return say("claims.caveat-interacts", partners=listing(partners, 3))
    rows, target = influential_rows(results), results["data"]["target"]
    return say(f"claims.caveat-{caveat}", target=target, rows=rows, kind=claim["kind"])


def _basis(results: Results, claim: Claim) -> Text:
    """What is not held fixed, and what cannot be told from the feature."""
    if claim["basis"] == "between_units":
        return say("claims.between-units", unit=words.cluster_column(results))
    if others := claim["together_with"]:
        return say(f"claims.together-{claim['basis']}", others=listing(others, 4), count=len(others))
    return None


def _statement(results: Results, claim: Claim) -> Text:
    feature, kind = claim["feature"], claim["kind"]
    first, *others = claim["changes"]
    second = others[0] if others else None
    name: Text = say("claims.feature" if claim["adjusted"] else "claims.feature-not-adjusted", feature=feature)
    said: dict[str, Text] = {"feature": name, "size": size(results, first)}
    if second:
        said["second_size"] = size(results, second, names_target=False)

    if kind == "doubling":
        factor = float(first["end"]) / float(first["start"])
        more = say("claims.twice") if math.isclose(factor, 2) else say("claims.amount-more", amount=percent(factor - 1))
        return say("claims.slope", step=more, **said)
    if kind == "slope":
        return say("claims.slope", step=step_phrase(results, feature, float(first["end"])), **said)
    if kind == "interaction" and (partner := claim["partner"]):
        at, second_at = (words.value_of(results, partner, change["given"]) for change in claim["changes"][:2])
        step = step_phrase(results, feature, float(first["end"]))
        return say("claims.interaction", step=step, partner=partner, at=at, second_at=second_at, **said)

    said["start"] = words.value_of(results, feature, first["start"])
    said["end"] = words.value_of(results, feature, first["end"])
    if second:
        said["second_end"] = words.value_of(results, feature, second["end"])
    if kind == "curve":
        return say("claims.curve-twice" if second else "claims.curve", **said)
    if not isinstance(first["end"], str) or first["end"].isdigit():
        said["end"] = say("claims.a-value-of", value=said["end"])
    return say("claims.two-levels" if second and is_clear(second) else "claims.level", **said)


def _with_outliers(reported: Results, claim: Claim) -> Text:
    """The same association where the rows that were left out are put back."""
    # Where nothing else was decided, that is the plain model.
    kind = "with_outliers" if len(decisions_of(reported)) > 1 else "plain"
    tried = [remedy["kind"] for remedy in reported["remedies"] if remedy["refit"]]
    entry = next((each for each in reported["verdict"]["sensitivity"] if each["feature"] == claim["feature"]), None)
    outliers = decisions_of(reported, "outliers")
    if not outliers or kind not in tried or not entry or claim["basis"] != "adjusted":
        return None
    own, other = (entry["fits"][position]["change"] for position in (0, 1 + tried.index(kind)))
    if not own or not other or not own["estimate"]:
        return None
    stated, count = claim["changes"][0], len(outliers[0]["subjects"])
    if claim["kind"] in ("slope", "doubling"):
        # Along a straight line, the changes for two moves are in the same proportion in every fit.
        factor = or_nan(stated["estimate"]) / own["estimate"]
        estimate, low, high = (factor * or_nan(other[key]) for key in ("estimate", "low", "high"))
        other = {**other, "estimate": estimate, "low": low, "high": high}
    elif len(claim["changes"]) > 1 or (own["start"], own["end"]) != (stated["start"], stated["end"]):
        start, end = (words.value_of(reported, claim["feature"], other[key]) for key in ("start", "end"))
        return say("claims.move-with-outliers", count=count, start=start, end=end, size=size(reported, other, False))
    return say("claims.with-outliers", count=count, size=size(reported, other, False))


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
