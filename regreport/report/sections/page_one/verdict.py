"""The one verdict of page one: whether to rely on it, and the weightiest reason."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from regreport.checks import VARIANCE_CHECKS
from regreport.checks.data_quality import DUPLICATE_SHARES
from regreport.checks.independence import FEWEST_CLUSTERS
from regreport.data.columns import ROW_ORDER
from regreport.findings.question.records import Effect
from regreport.fitting.comparisons.records import is_clear
from regreport.report.blocks import Reliability
from regreport.report.phrases import effects, mixed, words
from regreport.report.phrases.checks import rerun
from regreport.report.phrases.claims import claim_in_brief, goes_one_way, influential_rows, with_outliers
from regreport.report.phrases.refits import refit_phrase
from regreport.report.sections import forecast
from regreport.report.sections.accuracy import other_score
from regreport.report.sections.associations import doubted_companions, is_only_joint
from regreport.report.sections.figures import leading_claims
from regreport.report.sections.recommendation import is_weak_on_test
from regreport.report.text import Text, listing, say
from regreport.report.text.numbers import exists, given, or_nan, percent
from regreport.results.records import Check, Claim, MeanComparison, Results
from regreport.results.views import as_compared, as_reported, effects_of, forecast_scores, leads_with_forecast

# These reasons to withhold a claim speak against an effect too.
_DOUBTS = ("trend", "few_clusters", "duplicates", "group", "leak")
_FLAGGED = ("caution", "fail")
# Past this share of copies, intervals are over a tenth too narrow.
_MANY_COPIES = 0.2
_HARDLY_WIDER = 1.15


class Verdict(NamedTuple):
    reliability: Reliability
    text: Text


def _care(reason: Text) -> Verdict:
    return Verdict("care", reason)


def _unreliable(reason: Text) -> Verdict:
    return Verdict("unreliable", reason)


def verdict_on(results: Results) -> Verdict:
    """Judge what page one states. A check that fails without touching that, as normality does, has no say."""
    reported, explains = as_reported(results), words.purpose(results).explains
    if leads_with_forecast(results) or (forecast_scores(results) and not explains):
        if doubt := next(forecast.concerns(results), None):
            return _care([say("verdict.care", subject="predictions"), doubt])
        return Verdict("holds", [say("verdict.holds", subject="predictions"), say("forecast.support")])
    if explains and mixed.has_not_converged(reported):
        return _unreliable([say("mixed.not-converged"), say("mixed.not_converged-advice")])
    if words.is_exact(reported) and not words.is_survival(reported):
        return Verdict("care", say("verdict.exact"))
    claims, compared = leading_claims(reported), as_compared(results)
    if not explains:
        subject, concerns = "predictions", [*_of_predictions(compared), *_of_data(compared, explains=False)]
    elif reported["effects"]:
        own = [concern for effect in effects_of(reported) for concern in _of_effect(reported, effect)]
        subject, concerns = "result", [*_of_data(reported), *own, *_of_fit(reported)]
    else:
        subject, concerns = "findings", [*_of_data(reported), *_of_claims(reported, claims), *_of_fit(reported)]
    concern = min(concerns, key=lambda each: each.reliability != "unreliable", default=None)
    if subject == "findings" and not claims and not (concern and concern.reliability == "unreliable"):
        relation = reported["verdict"]["relation"]
        if any(claim["kind"] == "identity" for claim in reported["claims"]) or (relation and "derived" not in relation):
            return Verdict("care", say("verdict.exact"))
        is_linked = is_only_joint(reported) or bool(
            reported["claims"] or reported["verdict"]["absences"] or reported["verdict"].get("separating")
        )
        return Verdict("care", [say("verdict.unsized" if is_linked else "verdict.nothing"), concern and concern.text])
    if concern:
        return Verdict(concern.reliability, [say(f"verdict.{concern.reliability}", subject=subject), concern.text])
    return Verdict("holds", [say("verdict.holds", subject=subject), _support(reported, subject, claims)])


def _support(results: Results, subject: str, claims: list[Claim]) -> Text:
    if subject == "predictions":
        return say("verdict.tested")
    if subject == "result":
        asked = effects_of(results)
        if not any(effects.is_established(results, each) or effects.differs(results, each) for each in asked):
            return say("verdict.no-proof")
        agree = [
            not effects.changes_conclusion(effect["followed"], refit["contrast"])
            for effect in asked
            for refit in effect["refits"]
            if effect["followed"]
        ]
    else:
        names = [claim["feature"] for claim in claims]
        entries = [entry for entry in results["verdict"]["sensitivity"] if entry["feature"] in names]
        agree = [fit["holds"] for entry in entries for fit in entry["fits"][1:]] * (len(entries) == len(names))
    return say("verdict.in-other-models" if agree and all(agree) else "verdict.no-doubt", subject=subject)


def _of_data(results: Results, explains: bool = True) -> Iterator[Verdict]:
    """Yield the faults of the rows, which touch findings and predictions alike."""
    target = results["data"]["target"]
    quality, leakage, censoring, independence = (
        words.check_of(results, name) for name in ("data_quality", "leakage", "censoring", "independence")
    )
    if misread := quality["evidence"].get("sampling_weights"):
        yield _unreliable([say("survey.misread", column=misread), say("survey.use-design")])
    if censoring["reason"] in ("survival", "perhaps_survival"):
        columns = {name: censoring["evidence"][name] for name in ("duration", "event")}
        is_sure = censoring["reason"] == "survival"
        yield (_unreliable if is_sure else _care)(say("verdict.survival", is_sure=is_sure, **columns))
    if leakage["status"] in _FLAGGED:
        reason = [say("verdict.leak", features=listing(leakage["features"], 2), target=target), rerun(results, leakage)]
        yield (_unreliable if leakage["status"] == "fail" else _care)(reason)
    # The intervals narrow by only half of the copies' share.
    if (duplicates := quality["evidence"].get("duplicates", 0)) > DUPLICATE_SHARES.fail * results["data"]["rows_used"]:
        is_sure = quality["status"] == "fail"
        is_many = duplicates > _MANY_COPIES * results["data"]["rows_used"]
        is_grave = is_sure and is_many and not (explains and _holds_without_copies(results))
        yield (_unreliable if is_grave else _care)(
            [say("verdict.duplicates" if is_sure else "verdict.alike", count=duplicates), rerun(results, quality)]
        )
    if quality["evidence"].get("case_weight"):
        yield _care(
            [say("verdict.unweighted", column=quality["evidence"]["case_weight"]), say("survey.use-case-weight")]
        )
    for assumption in results["reported"]["assumptions"]:
        if assumption["kind"] == "unweighted":
            yield _care(say("verdict.perhaps-weighted", column=assumption["columns"][0]))
    is_harmless = explains and independence["reason"] == "clustered" and _is_as_sure_by_cluster(results)
    if independence["reason"] in ("clustered", "serial") and independence["status"] in _FLAGGED and not is_harmless:
        yield _of_dependence(results, independence, explains)


def _holds_without_copies(results: Results) -> bool:
    refit = next((each["refit"] for each in results["remedies"] if each["kind"] == "duplicates"), None)
    return bool(refit and (claims := leading_claims(results)) and refit["holds"].get(claims[0]["feature"]))


def _is_as_sure_by_cluster(results: Results) -> bool:
    """Tell whether the refit with clustered errors leaves the findings' ranges about as they are."""
    tried = [each["kind"] for each in results["remedies"] if each["refit"]]
    fits = {entry["feature"]: entry["fits"] for entry in results["verdict"]["sensitivity"]}
    own = [fits[claim["feature"]] for claim in leading_claims(results) if claim["feature"] in fits]
    if "group" not in tried or not own:
        return False
    pairs = [(each[0]["comparison"], each[1 + tried.index("group")]["comparison"]) for each in own]
    return all(given and other and _width(other) < _HARDLY_WIDER * _width(given) for given, other in pairs)


def _width(comparison: MeanComparison) -> float:
    return or_nan(comparison["high"]) - or_nan(comparison["low"])


def _of_dependence(results: Results, check: Check[Any], explains: bool) -> Verdict:
    """Judge rows that are not independent. What page one states survives that, or another reason says that it fails."""
    column, advice = check["features"][0], rerun(results, check)
    if not explains:
        return _care([say("verdict.dependent-scores", column=column), advice])
    if check["reason"] == "serial" and words.plain_fit(results)["robust_kind"] == "hac":
        if (claims := leading_claims(results)) and all(claim["feature"] == column for claim in claims):
            return _care(say("verdict.dependent-serial", column=column))
        return _care([say("verdict.trending", column=column, is_file=column == ROW_ORDER), advice])
    was_tried = any(each["kind"] in ("group", "time") and each["refit"] for each in results["remedies"])
    reason: list[Text] = [say(f"verdict.dependent-{check['reason']}", column=column)]
    reason += [say("verdict.survives") if was_tried and _states_a_direction(results) else None, advice]
    return _unreliable(reason) if check["status"] == "fail" and not was_tried else _care(reason)


def _states_a_direction(results: Results) -> bool:
    asked = effects_of(results)
    return bool(leading_claims(results)) or (
        bool(asked) and all(effects.is_established(results, each) for each in asked)
    )


def _of_fit(results: Results) -> Iterator[Verdict]:
    flagged = {check["id"]: check for check in results["checks"] if check["status"] in _FLAGGED}
    target = results["data"]["target"]
    told = [
        *results["settings"]["effect"],
        results["settings"]["by"],
        *(each["feature"] for each in leading_claims(results)),
    ]
    yield from ((_unreliable if is_grave else _care)(reason) for is_grave, reason in mixed.doubts(results, told))
    if check := flagged.get("missing_data"):
        evidence = check["evidence"]
        stated = {claim["feature"] for claim in leading_claims(results)}
        if imputed := [name for name in evidence.get("much_imputed", ()) if name in stated or results["effects"]]:
            yield _care(say("verdict.imputed", columns=listing(imputed, 2)))
        elif evidence["given_up"]:
            yield _care(say("verdict.given-up", columns=listing(evidence["given_up"], 2)))
        elif evidence["lost"]:
            yield _care(say("verdict.rows-lost", share=percent(evidence["share"])))
    # A rare level without one outcome is told as a finding, and leaves the other sizes sound.
    absent = {each["feature"] for each in results["verdict"]["absences"]}
    if results["verdict"].get("separating") or absent & {*results["settings"]["effect"]}:
        yield _care(say("verdict.separated", target=target))
    if check := flagged.get("sample_size"):
        is_of_class = bool(results["data"]["classes"])
        yield _care(say("verdict.few-rows", rows=check["evidence"]["rows"], is_of_class=is_of_class))
    if (check := flagged.get("independence")) and check["reason"] == "few_clusters":
        yield _care(say("verdict.few-units", count=check["evidence"]["clusters"], unit=words.cluster_column(results)))
    if (check := flagged.get("independence")) and check["reason"] == "concentrated":
        yield _care([say("survey.concentrated", count=check["evidence"]["effective_units"]), say("survey.too-narrow")])
    if (
        check
        and check["reason"] == "shared_periods"
        and (names := [name for name in check["features"] if name in told])
    ):
        yield _care(say("verdict.shared-periods", features=listing(names), unit=words.cluster_column(results)))
    if results["settings"]["errors"] == "classical" and flagged.keys() & VARIANCE_CHECKS:
        yield _care(say("verdict.classical"))
    if (check := flagged.get("censoring")) and "value" in check["evidence"]:
        pile = {"share": percent(check["evidence"]["share"]), "limit": given(check["evidence"]["value"])}
        yield _care(say("verdict.pile", target=target, **pile))
    if (check := flagged.get("proportional_odds")) and check["status"] == "fail":
        yield _care(say("verdict.uneven-levels", target=target))
    is_refitted = any(remedy["kind"] == "rows" and remedy["refit"] for remedy in results["remedies"])
    if (
        (check := flagged.get("influence"))
        and check["status"] == "fail"
        and check["reason"] != "alone"
        and not is_refitted
    ):
        yield _care(say("verdict.influential", rows=influential_rows(results)))


def _of_claims(results: Results, claims: list[Claim]) -> Iterator[Verdict]:
    verdict = results["verdict"]
    if columns := doubted_companions(results):
        instead = listing(
            [
                claim_in_brief(results, each) if goes_one_way(each) else each["feature"]
                for each in verdict["without_companions"]
            ]
        )
        values = {"columns": listing(columns, 2), "target": results["data"]["target"], "instead": instead}
        yield _care(say("verdict.companions", count=len(columns), **values))
    # The plain model lacks what the data were shown to need, so a finding need not hold in it.
    tried = [remedy for remedy in results["remedies"] if remedy["refit"]]
    fits = {entry["feature"]: entry["fits"] for entry in verdict["sensitivity"]}
    for claim in claims:
        feature = claim["feature"]
        if claim["kind"] != "unit" and with_outliers(results, claim):
            yield _care(say("verdict.outliers", feature=feature))
        own = fits.get(feature, [])
        for remedy, fit in zip(tried, own[1:], strict=False):
            if own[0]["holds"] and remedy["kind"] != "plain" and fit["comparison"] and not fit["holds"]:
                is_reversed = is_clear(fit["comparison"])
                yield _care(say("verdict.fragile", feature=feature, is_reversed=is_reversed))
    for caveat in ("reverses", "moved", "collinear", "bends"):
        if names := [claim["feature"] for claim in claims if caveat in claim["caveats"]]:
            yield _care(say(f"verdict.caveat-{caveat}", features=listing(names)))
    has_others = len(results["data"]["features"]) > 1
    if has_others and (names := [each["feature"] for each in claims if each["basis"] == "alone" and each["changes"]]):
        yield _care(say("verdict.unadjusted", features=listing(names)))


def _of_effect(results: Results, effect: Effect) -> Iterator[Verdict]:
    unit, feature = words.cluster_column(results), effect["feature"]
    if effect["fewest_clusters"] is not None and (clusters := words.plain_fit(results)["clusters"]):
        if effect["errors"] == "classical":
            yield _unreliable(say("verdict.dependent-clustered", column=unit))
        elif effects.has_tiny_group(results, effect):
            yield _unreliable(say("verdict.tiny-group", count=effect["fewest_clusters"], unit=unit))
        elif clusters < FEWEST_CLUSTERS:
            yield _care(say("verdict.few-units", count=clusters, unit=unit))
    periods = effects.periods_of(results, effect)
    if periods and or_nan(periods["p_value_before"]) < 1 - results["settings"]["level"]:
        yield _care(say("verdict.pre-trend"))
    if not (followed := effect["followed"]):
        if not (periods or any(exists(each["low"]) for each in effect["differences"])):
            yield _care(say("verdict.no-estimate", feature=feature))
        return
    reason = next((each["reason"] for each in results["withheld"] if each["feature"] == feature), None)
    # The clusters' own means can test a gap between them, but not how that gap changes.
    reason = None if reason == "few_clusters" and effect["by"] else reason
    if is_clear(followed) and reason in _DOUBTS and reason not in {each["kind"] for each in results["remedies"]}:
        yield _unreliable(say("verdict.doubt", why=say(f"claims.withheld-{reason}")))
    for refit in effect["refits"]:
        remedy = results["remedies"][refit["remedy"]] if refit["remedy"] is not None else None
        if remedy and remedy["kind"] != "plain" and effects.changes_conclusion(followed, refit["contrast"]):
            # Only the refit has honest intervals where the rows depend on each other.
            is_spurious = remedy["kind"] in ("group", "time") and is_clear(followed)
            reason_to_doubt = say("verdict.other-conclusion", how=refit_phrase(results, remedy))
            yield _unreliable(reason_to_doubt) if is_spurious else _care(reason_to_doubt)
    for refit in effect["refits"]:
        if refit["without"] and effects.changes_conclusion(followed, refit["contrast"]):
            yield _care(say("verdict.adjuster", feature=feature, adjuster=refit["without"]))
    linearity = words.check_of(results, "linearity")
    if linearity["status"] == "fail" and feature in linearity["features"]:
        yield _care(say("verdict.caveat-bends", features=feature))


def _of_predictions(results: Results) -> Iterator[Verdict]:
    if results["comparison"]["quoted_part"] == "train":
        yield _unreliable(say("verdict.untested"))
    elif results["recommended"] == "baseline":
        yield _unreliable(say("verdict.no-better"))
    elif is_weak_on_test(results):
        yield _care(say("verdict.unsteady", is_worse=True))
    elif other_score(results):
        yield _care(say("verdict.unsteady", is_worse=_is_other_worse(results)))
    if any(check["id"] == "calibration" and check["status"] == "fail" for check in results["checks"]):
        yield _care(say("verdict.miscalibrated"))
    if (missing := words.check_of(results, "missing_data"))["status"] in _FLAGGED and missing["evidence"]["lost"]:
        yield _care(say("verdict.rows-lost", share=percent(missing["evidence"]["share"])))


def _is_other_worse(results: Results) -> bool:
    """Tell whether the held-out score that page one does not quote is the worse one."""
    model, quoted = words.named(results["models"], results["recommended"]), results["comparison"]["quoted_part"]
    key = "auc" if results["data"]["classes"] else "r2"
    held_out = [part for part in results["comparison"]["parts"] if part != "train"]
    return max(held_out, key=lambda part: or_nan(words.scores(model, part)[key])) == quoted
