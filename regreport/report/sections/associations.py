"""What the target is associated with, beyond the findings of page one."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from regreport.checks.finding import CAUTION_P, Relation
from regreport.data.blanks import indicator_name
from regreport.data.vocabulary import EARLIER, telling_words
from regreport.findings.records import Withheld
from regreport.report.blocks import Block, Bullets, Paragraph
from regreport.report.phrases import words
from regreport.report.phrases.absences import absence_sentences, absent_features
from regreport.report.phrases.claims import (
    claim_in_brief,
    claim_sentences,
    details,
    in_brief,
    influential_rows,
    main_comparison,
)
from regreport.report.phrases.means import change_of
from regreport.report.sections.figures import leading_claims, listed_runners_up
from regreport.report.text import Text, listing, say
from regreport.report.text.numbers import or_nan, percent
from regreport.results.records import Claim, Results
from regreport.results.views import decisions_of, leads_with_forecast

_MOST_NAMED, _MOST_IN_BRIEF, _MOST_NAMED_AS_WEAK = 20, 5, 3
_MOST_IN_FULL, _SMALL_STUDY = 3, 4
# These decisions remove spurious evidence, as clustering does. Others only move a feature across the threshold.
_SPURIOUS_EVIDENCE_DECISIONS = ("duplicates", "exposure", "trials")


def associations(reported: Results) -> Iterator[Block]:
    """Yield what page one left out: more on its findings, a few others in full, and the rest by name."""
    leading = leading_claims(reported)
    claims = [claim for claim in reported["claims"] if claim["kind"] != "identity"]
    others = [claim for claim in claims if claim not in leading]
    in_full = [each for each in others if {"slight", "minor", "unsized"}.isdisjoint(each["caveats"])][:_MOST_IN_FULL]
    if of_features := [claim for claim in (*leading, *in_full) if claim["kind"] != "unit"]:
        yield Paragraph(_introduction(reported, of_features))
    more = [
        say("associations.more-on", feature=claim["feature"], details=text)
        for claim in leading
        if (text := details(reported, claim, listed_runners_up(reported)))
    ]
    if items := [*more, *(claim_sentences(reported, claim) for claim in in_full)]:
        yield Bullets(items)
    if both_ways := reported["verdict"]["without_companions"]:
        companions = _companions(reported)
        yield Paragraph(say("associations.without-companions", columns=listing(companions, 3), count=len(companions)))
        yield Bullets([claim_sentences(reported, each) for each in both_ways])
    if claims:
        # Where page one has no finding, it names these itself.
        rest = [each for each in others if each not in in_full] * bool(leading or leads_with_forecast(reported))
        yield Paragraph(_the_rest(reported, claims, rest))
    yield Paragraph([*absence_sentences(reported, on_page_one=False), derived(reported) if leading else None])


def identity(results: Results) -> Text:
    if not (relation := results["verdict"]["relation"]) or "derived" in relation:
        return None
    leading, target = relation.get("leading"), results["data"]["target"]
    return [_stated(relation), say("associations.identity-leading", term=leading, target=target) if leading else None]


def derived(results: Results) -> Text:
    """Describe a relation that only defines a column. It follows the findings, to say why that column is not one."""
    if not (relation := results["verdict"]["relation"]) or not (names := relation.get("derived")):
        return None
    target = results["data"]["target"]
    return [say("associations.derived", columns=listing(names), count=len(names), target=target), _stated(relation)]


def _stated(relation: Relation) -> Text:
    share = relation.get("share", 1)
    return say(
        f"associations.identity-{relation['kind']}",
        subject=relation["subject"],
        formula=relation["formula"],
        columns=listing(relation["columns"]),
        level=relation.get("level", ""),
        edges=listing([f"{edge:.12g}" for edge in relation.get("edges", [])], _MOST_NAMED),
        share=percent(min(round(share, 2), 0.99)),
        extent="all" if share == 1 else "nearly" if share > 0.99 else "most" if share >= 0.85 else "some",
        is_rounded=relation.get("is_rounded", False),
    )


def _beside_identity(results: Results) -> Text:
    """Say that no other association was established, if the other columns were tested without the identity's terms."""
    has_tested = any("relation" in decision["evidence"] for decision in decisions_of(results))
    return say("associations.no-other-established") if has_tested else None


def _introduction(results: Results, claims: Sequence[Claim]) -> Text:
    bases, absorbed = {claim["basis"] for claim in claims}, words.absorbed(results)
    has_others = len(results["data"]["features"]) > 1
    if not any(
        claim["adjusted"] or claim["basis"] == "between_units" for claim in results["claims"] if claim["changes"]
    ):
        basis = say("associations.each-alone")
    elif absorbed:
        values = {"has_others": has_others, "all": bases == {"adjusted"}}
        basis = say("associations.within", units=listing(absorbed), **values)
    elif has_others and bases == {"adjusted"}:
        basis = say("associations.adjusted", is_ranked=len(claims) > 1)
    elif has_others:
        basis = say("associations.mostly-adjusted")
    else:
        key = "associations.without-outliers" if decisions_of(results, "outliers") else "associations.unadjusted"
        is_all = results["data"]["rows_used"] == results["data"]["rows_read"]
        basis = say(key, rows=words.fitted_rows(results), is_all=is_all)
    if results["inference"] is None:
        return say("associations.introduction-without-fit", level=words.level(results))
    intervals = {"level": words.level(results), "errors": words.stated_errors(results)}
    return say("associations.introduction", basis=basis, is_firth=words.is_firth(results), **intervals)


def _status(results: Results, check_id: str) -> str:
    return words.check_of(results, check_id)["status"]


def _the_rest(results: Results, claims: Sequence[Claim], untold: Sequence[Claim]) -> Text:
    verdict = results["verdict"]
    if results["inference"] is None:
        return list(_by_name(results, untold))
    sentences: list[Text] = []
    is_outdone = results["reported"]["is_compared"] and _status(results, "underfitting") == "fail"
    if leading_claims(results) and is_outdone and _status(results, "linearity") == "pass":
        sentences.append(say("associations.averages"))
    sentences += _by_name(results, untold)
    listed, faded = listed_runners_up(results), verdict["explained_away"]
    sentences.append(tentative(results, listed))
    sentences.append(
        _explained_away(results, [name for name in faded if name not in listed and adds_little(results, name)])
    )
    sentences += _withheld_sentences(results)

    mentioned = _mentioned(results)
    if swept := [name for name in words.plain_fit(results)["swept_features"] if name not in mentioned]:
        units = listing(words.absorbed(results))
        sentences.append(say("associations.swept", features=listing(swept, 4), count=len(swept), units=units))
    return [*sentences, _too_weak(results)]


def _mentioned(results: Results) -> set[str]:
    verdict = results["verdict"]
    claims = (*results["claims"], *verdict["without_companions"], *verdict["tentative"])
    names = {name for claim in claims for name in (claim["feature"], *claim["together_with"], claim["partner"]) if name}
    withheld = (entry["feature"] for entry in results["withheld"])
    return names | {*verdict["explained_away"], *absent_features(results), *withheld}


def _untold(results: Results) -> list[str]:
    """Return the tested features of which nothing is said. Aliased or absorbed features were never tested."""
    tested = set(words.plain_fit(results)["ranking"]) if results["inference"] else set()
    told = {*_mentioned(results), *map(indicator_name, results["settings"]["gaps_as_level"])}
    return [name for name in results["data"]["features"] if name in tested and name not in told]


def unproven(results: Results) -> list[str]:
    """Return the features that page one says are unclear: the few of a small study, or else a trial's treatment."""
    verdict = results["verdict"]
    is_small = len(results["data"]["features"]) <= _SMALL_STUDY and not (verdict["unsettled"] or verdict["unnamed"])
    if is_small and leading_claims(results) and (untold := _untold(results)):
        return untold
    return [arm] if (arm := verdict.get("unproven")) and leading_claims(results) else []


def _too_weak(results: Results) -> Text:
    """Say that the remaining tested features are too weak."""
    others, unnamed = _untold(results), results["verdict"]["unnamed"]
    if unsettled := results["verdict"]["unsettled"]:
        others = [name for name in others if name not in unsettled]
    # Only the strongest few were tried on their own.
    if len(others) <= unnamed or any(claim["basis"] == "alone" and claim["changes"] for claim in results["claims"]):
        return None
    if unnamed or len(others) > _MOST_NAMED_AS_WEAK:
        return None if unsettled else say("associations.others-too-weak")
    return say("associations.too-weak", features=listing(others))


def adds_little(results: Results, name: str) -> bool:
    """Tell whether no model that was looked at finds more in a feature that is only strong on its own."""
    verdict = results["verdict"]
    in_plain = [each["feature"] for each in results["withheld"] if each["reason"] != "redundant"]
    return name not in (
        *verdict["unsettled"],
        *verdict["masked"],
        *in_plain,
        *(each["feature"] for each in results["claims"]),
    )


def _explained_away(results: Results, names: Sequence[str]) -> Text:
    comparisons = dict(zip(results["verdict"]["explained_away"], results["verdict"]["on_their_own"], strict=True))
    sized = [in_brief(results, name, [comparisons[name]]) for name in names]
    return say("associations.explained-away", features=listing(sized), count=len(names)) if names else None


def doubted_companions(results: Results) -> list[str]:
    """Return the possible other outcomes, if page one must also say what is found without them.

    A close column is usually just a strong feature, unless it is named like the target or reverses a finding.
    """
    if not (others := results["verdict"]["without_companions"]):
        return []
    columns = _companions(results)
    stems = {word for word in telling_words(results["data"]["target"]) if len(word) > 2 or not word.isascii()}
    directions = {each["feature"]: _rises(each) for each in leading_claims(results) if each["comparisons"]}
    reverses = any(directions.get(each["feature"], _rises(each)) != _rises(each) for each in others)
    reverses |= any("reverses" in each["caveats"] and each["confounder"] in columns for each in leading_claims(results))
    return (
        columns
        if reverses or any(stems & {*telling_words(name)} and not EARLIER.occur_in(name) for name in columns)
        else []
    )


def _companions(results: Results) -> list[str]:
    return next(each["columns"] for each in results["reported"]["assumptions"] if each["kind"] == "known_before")


def _rises(claim: Claim) -> bool:
    main = main_comparison(claim)
    return (change_of(main) > 0) == (not isinstance(main["end"], str) or str(main["start"]) < main["end"])


def tentative(results: Results, told: Sequence[str] = ()) -> Text:
    if not (found := [each for each in results["verdict"]["tentative"] if each["feature"] not in told]):
        return None
    return say("associations.tentative", features=listing([claim_in_brief(results, each) for each in found]))


def _by_name(results: Results, claims: Sequence[Claim]) -> Iterator[Text]:
    """Name the claims that are not given in full."""
    sized = [each for each in claims if "slight" not in each["caveats"]][:_MOST_IN_BRIEF]

    def named(claim: Claim) -> Text:
        return claim_in_brief(results, claim) if claim in sized else claim["feature"]

    adjusted = [named(claim) for claim in claims if claim["adjusted"] or claim["kind"] == "unit"]
    if unnamed := results["verdict"]["unnamed"]:
        adjusted.append(say("words.more", count=unnamed))
    if adjusted:
        yield say("associations.also", features=listing(adjusted, _MOST_NAMED))
    for basis in ("between_units", "alone"):
        if names := [named(claim) for claim in claims if claim["basis"] == basis and claim["changes"]]:
            yield say(f"associations.also-{basis}", features=listing(names), unit=words.cluster_column(results))


def _withheld(results: Results) -> list[Withheld]:
    """Return the withheld claims, except those covered elsewhere: dropped columns, leaks and absent outcomes."""
    features = set(results["data"]["features"]) - absent_features(results)
    copies = words.check_of(results, "leakage")["features"]
    features -= {*results["verdict"]["explained_away"], *(each["feature"] for each in results["verdict"]["tentative"])}
    features -= {claim["partner"] for claim in results["claims"]}
    features -= {claim["feature"] for claim in results["verdict"]["without_companions"]}
    return [
        entry
        for entry in results["withheld"]
        if entry["feature"] in features and not (entry["reason"] == "leak" and entry["feature"] in copies)
    ]


def _withheld_sentences(results: Results) -> Iterator[Text]:
    decided = {"reported", *(decision["kind"] for decision in decisions_of(results))}
    by_reason = itemgetter("reason")
    for reason, entries in groupby(sorted(_withheld(results), key=by_reason), by_reason):
        names = [entry["feature"] for entry in entries]
        features, count = listing(names, 4), len(names)
        if reason == "outliers":
            yield say("claims.only-with-outliers", features=features, count=count)
        elif reason == "design_df":
            yield say("survey.untested", features=features, why=say("claims.withheld-design_df"))
        elif reason not in decided:
            why = say(f"claims.withheld-{reason}", rows=influential_rows(results))
            yield say("claims.withheld", features=features, count=count, why=why)
        elif words.cluster_column(results) or decisions_of(results, *_SPURIOUS_EVIDENCE_DECISIONS):
            yield say("claims.only-in-plain", features=features, count=count)


def none_stated(results: Results) -> Text:
    if identity(results):
        return _beside_identity(results)
    if words.is_exact(results) and (features := words.check_of(results, "leakage")["features"]):
        return say("accuracy.exact", target=results["data"]["target"], features=listing(features, 6))
    if not results["verdict"]["estimable"]:
        return say("associations.not-estimable", follows=bool(absent_features(results)))
    if absent_features(results):
        return [say("associations.no-other"), *_withheld_sentences(results)]
    if _withheld(results) or (results["withheld"] and not decisions_of(results)):
        return [say("associations.all-withheld"), *_withheld_sentences(results)]
    has_several = len(results["data"]["features"]) > 1
    none = say("associations.none-established", has_several=has_several)
    return [none, say("associations.only-together") if is_only_joint(results) else None]


def is_only_joint(results: Results) -> bool:
    """Tell whether the features pass the overall test, although none is claimed and none was found to mislead."""
    if results["claims"] or _withheld(results) or (results["withheld"] and not decisions_of(results)):
        return False
    inference = results["inference"]
    if len(results["data"]["features"]) < 2 or not inference or not _is_overall_test_sound(results):
        return False
    return or_nan(inference.get("f_p_value", inference.get("lr_p_value"))) < CAUTION_P


def _is_overall_test_sound(results: Results) -> bool:
    """Tell whether the overall test can be trusted, given that it assumes classical errors."""
    failed = {check["id"] for check in results["checks"] if check["status"] == "fail"}
    is_clustered = words.cluster_column(results) is not None
    return not is_clustered and not failed & {"signal", "independence", "overdispersion"}
