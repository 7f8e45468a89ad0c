"""The title of page one, which is the answer in a line."""

from regreport.data.vocabulary import CONTROL
from regreport.findings.question.records import Contrast, Effect, EventStudy
from regreport.fitting.comparisons.records import is_clear
from regreport.report.blocks import Reliability
from regreport.report.phrases import effects, mixed, words
from regreport.report.phrases.claims import (
    claim_at,
    extreme_of,
    goes_one_way,
    is_mainly,
    is_reversed,
    level_count,
    main_comparison,
    quoted_means,
    turning_legs,
)
from regreport.report.phrases.means import change_of
from regreport.report.phrases.values import at, bare, column_of, main_subgroups
from regreport.report.sections import forecast
from regreport.report.sections.associations import is_only_joint
from regreport.report.sections.figures import leading_claims
from regreport.report.sections.page_one.scores import predictability
from regreport.report.text import Text, listing, say
from regreport.report.text.numbers import or_nan
from regreport.results.records import Claim, Results
from regreport.results.views import as_compared, as_reported, effects_of, leads_with_forecast

# A title names the highest of up to this many levels, which the months have.
_MOST_NAMED_LEVELS = 12
# One end of a comparison stands out if it is this many times as far from the mean as the other.
_APART = 1.5
# A level shares the title if its difference is this share of the first one's.
_TIED, _MOST_IN_TITLE = 0.85, 3
# A second finding joins the title if its size is at least this share of the first one's.
_BESIDE_THE_FIRST = 0.125


def headline(results: Results, reliability: Reliability) -> Text:
    reported = as_reported(results)
    target, relation = reported["data"]["target"], reported["verdict"]["relation"]
    if leads_with_forecast(results):
        return forecast.title(results)
    if words.is_survival(reported):
        return say("headline.survival", target=target)
    claims, is_asked = leading_claims(reported), bool(reported["effects"])
    is_identity = any(claim["kind"] == "identity" for claim in reported["claims"])
    if relation and "derived" not in relation and (is_identity or not claims) and not is_asked:
        return say("headline.arithmetic", subject=relation["subject"], columns=listing(relation["columns"], 3))
    if words.is_exact(reported) and not is_asked:
        features = listing(words.check_of(reported, "leakage")["features"] or reported["data"]["features"], 3)
        return say("headline.arithmetic", subject=target, columns=features)
    if not words.purpose(results).explains:
        return predictability(as_compared(results), reliability)
    if mixed.has_not_converged(reported):
        return say("mixed.headline-not-converged", target=target)
    if reliability == "unreliable":
        return say("headline.unreliable", target=target)
    if is_asked:
        return _of_effects(reported)
    if claims:
        return _of_claims(reported, claims)
    unsized = [claim["feature"] for claim in reported["claims"]] or reported["verdict"].get("separating")
    if linked := unsized or [each["feature"] for each in reported["verdict"]["absences"]]:
        return say("headline.linked", target=target, features=listing(dict.fromkeys(linked), 2))
    return say("headline.together" if is_only_joint(reported) else "headline.nothing", target=target)


def _outcome(results: Results, of_class: str | None, is_higher: bool, where: Text) -> Text:
    if results["data"]["classes"]:
        return say("headline.chance", event=words.event(results, of_class), is_higher=is_higher, where=where)
    return say(
        "headline.amount", target=words.quotient(results) or results["data"]["target"], is_higher=is_higher, where=where
    )


def _extreme(results: Results, feature: str, value: float | str, is_peak: bool) -> Text:
    subject = words.quotient(results) or results["data"]["target"]
    if results["data"]["classes"]:
        subject = words.event(results)
    values = {"subject": subject, "feature": feature, "value": bare(results, feature, value)}
    return say("headline.extreme", is_chance=bool(results["data"]["classes"]), is_peak=is_peak, **values)


def _of_claims(results: Results, claims: list[Claim]) -> Text:
    """Word the first finding, and the second too where it needs no qualification."""
    (first, *others), target = claims[:2], results["data"]["target"]
    if _is_of_many(results, first):
        # Which of many levels is highest tells little, so a plainer finding goes first.
        if others and not _is_of_many(results, others[0]) and _is_simple(others[0]):
            return say("headline.and-unit", title=_of_claims(results, others), unit=first["feature"], is_large=True)
        return say("headline.unit", target=target, unit=first["feature"])
    if turn := extreme_of(first):
        title = _extreme(results, first["feature"], *turn)
        return say("headline.and-unit", title=title, unit=others[0]["feature"], is_large=False) if others else title
    if turning_legs(first["comparisons"]):
        return say("headline.linked", target=target, features=listing([claim["feature"] for claim in claims]))
    is_higher = _stands_out_above(results, first) is not False
    if not (where := _side(results, first, is_higher)):
        return say("headline.depends", target=target, feature=first["feature"], by=first["partner"])
    of_class = first["comparisons"][0]["of_class"]
    title = _outcome(results, of_class, is_higher, where)
    if not others or first["partner"]:
        return title
    if _is_of_many(results, second := others[0]):
        return say("headline.and-unit", title=title, unit=second["feature"], is_large=False)
    sizes = [abs(change_of(main_comparison(each))) for each in (first, second)]
    if (
        not _is_simple(second)
        or (first["adjusted"] and second["basis"] == "alone" and second["changes"])
        or sizes[1] < _BESIDE_THE_FIRST * sizes[0]
        or second["comparisons"][0]["of_class"] != of_class
    ):
        return title
    if _stands_out_above(results, second) is (not is_higher):
        other_way = {"is_higher": not is_higher, "where": _side(results, second, not is_higher)}
        return say("headline.but", title=title, is_chance=bool(results["data"]["classes"]), **other_way)
    both = say("headline.both", first=where, second=_side(results, second, is_higher))
    return _outcome(results, of_class, is_higher, both)


def _is_of_many(results: Results, claim: Claim) -> bool:
    return (claim["kind"] == "unit" and "calendar" not in claim) or level_count(results, claim) > _MOST_NAMED_LEVELS


def _is_simple(claim: Claim) -> bool:
    return goes_one_way(claim) and not is_reversed(claim)


def _stands_out_above(results: Results, claim: Claim) -> bool | None:
    """Tell whether the level that a reader would name is the higher, or return None if either will do.

    That is the marked level of a flag, or the one far from the rest, as Sundays are among the days.
    """
    main = main_comparison(claim)
    if claim["kind"] != "levels" or claim["partner"]:
        return None
    if level_count(results, claim) < 3:
        is_flag = main["start"] in (0, "0") or CONTROL.are_all_of(str(main["start"])) or main["start"] == "False"
        return change_of(main) > 0 if is_flag else None
    higher, lower = (len(_at_the_end(results, claim, is_higher)) for is_higher in (True, False))
    if higher != lower and max(higher, lower) == _MOST_IN_TITLE:
        return higher < lower
    summary = words.named(results["data"]["columns"], results["data"]["target"]).get("summary")
    if words.quotient(results) or not summary or "mean" not in summary:
        return None
    below, above = sorted(or_nan(main[key]) - summary["mean"] for key in ("start_mean", "end_mean"))
    return False if -below > _APART * above else True if above > -_APART * below else None


def _at_the_end(results: Results, claim: Claim, is_higher: bool) -> list[float | str]:
    """Return the compared level with the higher, or lower, mean, and those that come near it or go beyond."""
    sign, main = 1 if is_higher else -1, main_comparison(claim)
    near, far = sorted(sign * or_nan(main[key]) for key in ("start_mean", "end_mean"))
    heights = {level: sign * mean for level, (mean, _) in quoted_means(results, claim).items()}
    ordered = sorted(heights, key=lambda level: -heights[level])
    return [level for level in ordered if heights[level] >= near + _TIED * (far - near)][:_MOST_IN_TITLE]


def _side(results: Results, claim: Claim, is_higher: bool) -> Text:
    """Say where the target is higher, or lower. Return None if subgroups go opposite ways."""
    comparisons, feature = claim["comparisons"], claim["feature"]
    main = main_comparison(claim)
    rises = (change_of(main) > 0) == is_higher
    is_dated = words.named(results["data"]["columns"], feature).get("kind") == "date"
    if claim.get("calendar") == "trend" or (is_dated and "calendar" not in claim):
        where: Text = say("headline.in-time", feature=feature, rises=rises)
    elif (pile := claim.get("pile")) in (main["start"], main["end"]):
        values = {"feature": feature, "value": bare(results, feature, pile or 0)}
        where = say("headline.at-pile", is_at=rises == (main["end"] == pile), **values)
    elif isinstance(main["end"], str) or claim["kind"] == "levels" or column_of(results, feature) != feature:
        where = claim_at(results, claim, main["end" if rises else "start"], named=True)
        if (
            claim["kind"] == "levels"
            and not claim["partner"]
            and len(alike := _at_the_end(results, claim, is_higher)) > 1
        ):
            value = listing([bare(results, feature, each) for each in alike], last="or")
            where = say("claims.where", feature=feature, value=value)
    else:
        where = say("headline.along", feature=feature, rises=rises)
        if main["given"] is None and len(comparisons) > 1 and "across" not in claim:
            stretch = {key: bare(results, feature, main[key]) for key in ("start", "end")}
            where = say("headline.between", where=where, **stretch)
    if not (partner := claim["partner"]) or main["given"] is None:
        return where
    if any(is_clear(each) and change_of(each) * change_of(main) < 0 for each in comparisons):
        return None
    given = main_subgroups(results, comparisons, partner)
    return say("headline.mainly", where=where, partner=partner, given=given, is_only=is_mainly(comparisons))


def _of_effects(results: Results) -> Text:
    asked, target = effects_of(results), results["data"]["target"]
    if periods := effects.periods_of(results, asked[0]):
        return _of_periods(results, periods)
    first = asked[0]
    if len(asked) == 1 and first["by"] and (effects.differs(results, first) or effects.is_in_time(first)):
        return _of_subgroups(results, first)
    if not (clear := [each for each in asked if effects.is_established(results, each)]):
        key = "headline.unclear" if any(map(effects.main_contrast, asked)) else "headline.unestimated"
        return say(key, target=target, features=listing([each["feature"] for each in asked], 3, last="or"))
    contrast = effects.main_contrast(clear[0])
    if turn := effects.turning_point(clear[0]):
        return _extreme(results, clear[0]["feature"], turn.value, turn.is_peak)
    if len(clear) > 1 or not contrast or not is_clear(contrast):
        return say("headline.linked", target=target, features=listing([each["feature"] for each in clear], 3))
    return _outcome(
        results, contrast["of_class"], or_nan(contrast["estimate"]) > 0, _exposed(results, clear[0], contrast)
    )


def _exposed(results: Results, effect: Effect, contrast: Contrast) -> Text:
    feature = effect["feature"]
    if effect["kind"] != "levels":
        return say("headline.along", feature=feature, rises=True)
    where = at(results, feature, contrast["end"], named=True)
    return say("headline.than", where=where, other=bare(results, feature, contrast["start"]))


def _of_subgroups(results: Results, effect: Effect) -> Text:
    names = {"target": results["data"]["target"], "feature": effect["feature"], "by": effect["by"]}
    if not effects.differs(results, effect):
        return say("headline.no-shift", **names)
    if len(effect["differences"]) > 1 or not effects.is_in_time(effect):
        return say("headline.depends", **names)
    (difference,) = effect["differences"]
    when = at(results, effect["by"] or "", difference["given"] or "", named=True)
    where = say("headline.against-trend", where=_exposed(results, effect, difference), when=when)
    return _outcome(results, difference["of_class"], or_nan(difference["estimate"]) > 0, where)


def _of_periods(results: Results, periods: EventStudy) -> Text:
    signs = {or_nan(each["estimate"]) > 0 for each in periods["times"][periods["first_after"] :] if is_clear(each)}
    treated = periods["treatment"] and at(results, periods["treatment"], periods["treated"] or "", named=True)
    after = say("headline.after", is_relative=not treated, baseline=periods["baseline"], treated=treated)
    if len(signs) == 1:
        return _outcome(results, None, signs.pop(), after)
    return say(
        "headline.mixed-after" if signs else "headline.unclear-after", target=results["data"]["target"], after=after
    )
