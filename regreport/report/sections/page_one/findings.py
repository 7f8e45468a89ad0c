"""The leading findings, each as a heading, its adjusted means, and their interval."""

from collections.abc import Iterator, Sequence
from functools import partial
from operator import itemgetter

from regreport.fitting.comparisons.sizes import FEW_LEVELS
from regreport.report.blocks import Block, Figure, Finding, Heading, Paragraph
from regreport.report.phrases import words
from regreport.report.phrases.absences import absence_sentences
from regreport.report.phrases.claims import (
    between_units,
    claim_at,
    extreme_of,
    is_constant,
    is_mainly,
    level_count,
    main_comparison,
    qualifications,
    quoted_means,
    rough_percent,
    turning_legs,
)
from regreport.report.phrases.means import change_of, means_of, worded, written
from regreport.report.phrases.values import at, column_of, main_subgroups, subgroup
from regreport.report.sections.associations import (
    derived,
    identity,
    none_stated,
    tentative,
    unproven,
)
from regreport.report.sections.coefficients import equation
from regreport.report.sections.data import features_caption
from regreport.report.sections.figures import leading_claims, listed_runners_up
from regreport.report.sections.page_one.runners_up import runners_up
from regreport.report.text import Text, listing, say, semicolons
from regreport.results.records import Claim, MeanComparison, Results

_MOST_NAMED, _MOST_LEVELS_TOLD = 5, 4


def findings(reported: Results, has_charts: bool) -> Iterator[Block]:
    claims, target = leading_claims(reported), reported["data"]["target"]
    if words.is_survival(reported):
        yield Paragraph(say("summary.survival"))
        return
    yield Paragraph(identity(reported), "lead")
    is_adjusted = len(reported["data"]["features"]) > 1 or bool(words.absorbed(reported))
    yield Heading(say("summary.findings", target=target, is_adjusted=is_adjusted and _are_adjusted(claims)))
    yield Paragraph(list(absence_sentences(reported, on_page_one=True)))
    for number, claim in enumerate(claims, 1):
        yield _finding(reported, claim, f"finding_{number}", has_charts)
    named = {claim["feature"] for claim in claims}
    others = [column_of(reported, each["feature"]) for each in reported["claims"] if each["kind"] != "identity"]
    others = [name for name in dict.fromkeys(others) if name not in named]
    if claims:
        yield from runners_up(reported)
        listed = {column_of(reported, name) for name in listed_runners_up(reported)}
        slight = {each["feature"] for each in reported["claims"] if "slight" in each["caveats"]}
        others = [name for name in others if name not in {*listed, *slight}]
        yield Paragraph(
            [
                say("summary.smaller", features=listing(others, _MOST_NAMED)) if others else None,
                say("summary.unproven", features=listing(unclear, last="or"))
                if (unclear := unproven(reported))
                else None,
                between_units(reported, claims),
                say("summary.no-cause"),
                say("summary.key") if has_charts else None,
            ],
            "note",
        )
        return
    if others:
        yield Paragraph(say("associations.unsized", features=listing(others, 8)))
    else:
        yield Paragraph([none_stated(reported), tentative(reported)])
    yield Paragraph(equation(reported) if words.is_exact(reported) and not identity(reported) else None, "equation")
    yield Paragraph(derived(reported))
    yield Figure("features", partial(features_caption, reported))


def _are_adjusted(claims: Sequence[Claim]) -> bool:
    return bool(claims) and all(each["adjusted"] for each in claims if each["kind"] != "unit" or each["comparisons"])


def average(results: Results, of_class: str | None) -> Text:
    """Name the means that a finding gives, to open its sentence."""
    if results["data"]["classes"]:
        return say("summary.chance", event=words.event(results, of_class))
    if words.quotient(results):
        return words.mean_label(results)
    return say("summary.average", target=results["data"]["target"])


def measured(results: Results) -> Text:
    """Name what is higher or lower, in a word or two."""
    if results["data"]["classes"]:
        return say("summary.the-chance")
    if words.quotient(results):
        return say("summary.the-share" if words.are_shares(results) else "summary.the-rate")
    return results["data"]["target"]


def points(means: Sequence[Text], places: Sequence[Text], key: str = "summary.point") -> Text:
    """List means, or changes, with where each holds."""
    *first, last = (say(key, mean=mean, at=place) for mean, place in zip(means, places, strict=True))
    # After a number, a comma would read as part of the next.
    return say("summary.points", first=semicolons(first), last=last, is_long=len(first) > 1) if first else last


def difference(results: Results, feature: str, comparison: MeanComparison, calendar: str | None = None) -> Text:
    """Head a finding with how much higher or lower the second mean is."""
    start, end = (at(results, feature, comparison[key], calendar) for key in ("start", "end"))
    size = {"amount": worded(results, comparison).amount, "is_higher": change_of(comparison) > 0}
    names = {"feature": column_of(results, feature), "subject": measured(results)}
    return say("summary.difference", start=start, end=end, **names, **size)


def interval(results: Results, comparison: MeanComparison) -> Text:
    text = worded(results, comparison)
    return say(
        "summary.interval", level=words.level(results), low=text.low, high=text.high, is_share=words.are_shares(results)
    )


def _finding(results: Results, claim: Claim, figure: str, has_chart: bool) -> Finding:
    if claim["kind"] == "unit" and "calendar" not in claim:
        return _of_unit(results, claim, figure)
    is_by_subgroup = claim["partner"] and claim["comparisons"][0]["given"] is not None
    heading, text, uncertainty = _by_subgroup(results, claim) if is_by_subgroup else _overall(results, claim, has_chart)
    is_alone = claim["basis"] == "alone" and len(results["data"]["features"]) > 1
    note = [uncertainty, say("summary.alone", feature=claim["feature"]) if is_alone else None]
    heading = say("summary.raw-heading", heading=heading) if is_alone else heading
    return Finding(heading, text, [*note, qualifications(results, claim) if claim["changes"] else None], figure)


def _overall(results: Results, claim: Claim, has_chart: bool) -> tuple[Text, Text, Text]:
    comparisons, feature = claim["comparisons"], claim["feature"]
    main, means = main_comparison(claim), quoted_means(results, claim)
    told = list(means)
    if has_chart and claim["kind"] == "levels" and len(means) > _MOST_LEVELS_TOLD:
        # The chart labels them all.
        lowest, *_, highest = sorted(means, key=lambda value: means[value][0])
        told = [value for value in means if value in (lowest, highest, main["start"], main["end"])]
    places = [claim_at(results, claim, value, named=not position) for position, value in enumerate(told)]
    text = say(
        "summary.means",
        average=average(results, main["of_class"]),
        points=points([means[value][1] for value in told], places),
    )
    names = {"feature": feature, "subject": measured(results)}
    if turn := extreme_of(claim):
        heading = say("summary.turns", is_peak=turn[1], at=claim_at(results, claim, turn[0]), **names)
        return heading, text, _sizes(results, turning_legs(comparisons) or ())
    if turning_legs(comparisons):
        (_, low), *_, (_, high) = sorted(means.values(), key=itemgetter(0))
        return say("summary.wavers", low=low, high=high, **names), text, None
    levels, others = level_count(results, claim), claim.get("other_levels", [])
    note = [interval(results, main)]
    if unadjusted := [each for each in others if each["mean"] is None]:
        texts = means_of(results, *(each["observed"] for each in unadjusted), digits=2)
        places = [claim_at(results, claim, each["level"]) for each in unadjusted]
        note.append(say("summary.other-levels", points=points(texts, places)))
    note.append(say("summary.picked", count=levels) if levels > max(len(means) + len(unadjusted), FEW_LEVELS) else None)
    return difference(results, feature, main, claim.get("calendar")), text, note


def _sizes(results: Results, comparisons: Sequence[MeanComparison]) -> Text:
    sizes = semicolons(written(results, each)[2] for each in comparisons)
    return say("summary.sizes", sizes=sizes, level=words.level(results))


def _by_subgroup(results: Results, claim: Claim) -> tuple[Text, Text, Text]:
    (main, other), partner = claim["comparisons"], claim["partner"] or ""
    own, others = (subgroup(results, (main, other), partner, each["given"] or 0) for each in (main, other))
    places = [claim_at(results, claim, main["start"], named=True), claim_at(results, claim, main["end"])]
    first, second, *_ = worded(results, other, follows=True)
    values = {"average": average(results, main["of_class"]), "points": points(worded(results, main)[:2], places)}
    text = [
        say("summary.means-in-subgroup", partner=partner, given=own, **values),
        say("summary.other-subgroup", partner=partner, given=others, first=first, second=second),
    ]
    given = main_subgroups(results, (main, other), partner)
    heading = say(
        "summary.mainly" if is_mainly((main, other)) else "summary.depends",
        feature=claim["feature"],
        partner=partner,
        given=given,
    )
    return heading, text, _sizes(results, (main, other))


def _of_unit(results: Results, claim: Claim, figure: str) -> Finding:
    named = [
        claim_at(results, claim, each[key], key == "start") for each in claim["comparisons"] for key in ("start", "end")
    ]
    low, high = means_of(results, *claim["extremes"])
    means = points([low, high], named) if named else say("summary.span", low=low, high=high, unit=claim["feature"])
    return Finding(
        say("summary.unit-constant", feature=claim["feature"], target=results["data"]["target"])
        if is_constant(claim)
        else say("summary.unit", feature=claim["feature"], share=rough_percent(claim["share"])),
        say("summary.means", average=average(results, None), points=means),
        [
            say("summary.alone", feature=claim["feature"]),
            say("claims.well-filled", count=claim["fewest_rows"]) if "fewest_rows" in claim else None,
        ],
        figure,
    )
