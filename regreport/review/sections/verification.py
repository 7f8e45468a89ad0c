"""What `verify` found: one line for scripts, and then the data, the numbers and the pages."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from regreport.report.blocks import Block, Bullets, Heading
from regreport.report.text import Text, listing, say, semicolons
from regreport.results.records import Data
from regreport.review.pages import DRAWN_BY
from regreport.review.sections.mismatches import place, shortened, value

if TYPE_CHECKING:
    from regreport.review.verification import Verification

_MOST_MISMATCHES = 8
_LONGEST_RELEASE = 30


def compose_verification(verification: "Verification") -> list[Block]:
    details = [_data(verification), *_numbers(verification), *_pages(verification), *_versions(verification)]
    return [Heading(_outcome(verification), level=1), Bullets(details)]


def _outcome(verification: "Verification") -> Text:
    report, unchecked = verification.report, verification.unchecked
    if verification.data == "reordered":
        return say("verification.reordered", report=report)
    if verification.differs:
        return say("verification.differs", report=report)
    if unchecked is None:
        return say("verification.reproduces", report=report)
    if unchecked == "release":
        has_run = verification.error is None
        return say("verification.other-release", report=report, release=_release(verification), has_run=has_run)
    libraries = [
        say("verification.library", name=name, version=then)
        if then
        else say("verification.library-as-it-was", name=name)
        for name, (then, _) in verification.other_versions.items()
        if name in DRAWN_BY[".pdf"]
    ]
    return say(f"verification.unchecked-{unchecked}", report=report, libraries=listing(libraries))


def _release(verification: "Verification") -> Text:
    release = verification.stated["versions"].get("regreport")
    return shortened(release, _LONGEST_RELEASE) if release else say("verification.unknown-version")


def _data(verification: "Verification") -> Text:
    sentences: list[Text] = [say(f"verification.data-{verification.data}")]
    if verification.data == "same_file" and verification.error:
        sentences.append(say("verification.cannot-run"))
    if verification.data == "different" and verification.found:
        sentences += _how_data_differs(verification.stated["data"], verification.found["data"])
    return [*sentences, verification.error]


def _how_data_differs(stated: Data, found: Data) -> list[Text]:
    theirs, ours = ([column["name"] for column in side["columns"]] for side in (stated, found))
    sentences: list[Text] = []
    if stated["rows_read"] != found["rows_read"]:
        rows = say("words.rows", count=found["rows_read"])
        sentences.append(say("verification.other-rows", rows=rows, stated=stated["rows_read"]))
    if lacking := _absent(theirs, among=ours):
        sentences.append(say("verification.lacks-columns", columns=listing(lacking)))
    if extra := _absent(ours, among=theirs):
        sentences.append(say("verification.extra-columns", columns=listing(extra)))
    if sentences:
        return sentences
    # Without this hash, rows in another order cannot be told from other rows.
    return [say("verification.other-values" if "unordered_hash" in stated else "verification.other-values-or-order")]


def _absent(names: list[str], among: list[str]) -> list[str]:
    present = set(among)
    return [name for name in names if name not in present]


def _numbers(verification: "Verification") -> Iterator[Text]:
    if verification.found is None:
        return
    mismatches, is_other_release = verification.numbers, verification.unchecked == "release"
    if verification.data == "different":
        # The line about the data has already reported these differences.
        mismatches = [each for each in mismatches if each.path[0] != "data"]
    if mismatches:
        caveat = say("verification.may-read-differently", release=_release(verification)) if is_other_release else None
        yield [say("verification.numbers-differ", count=len(mismatches)), caveat]
    elif is_other_release or verification.data == "reordered":
        yield say("verification.plain-fit-equal")
    else:
        yield say("verification.numbers-equal")
    if is_other_release and "reported" not in verification.stated and not mismatches:
        yield say("verification.no-reported-model")
    for each in mismatches[:_MOST_MISMATCHES]:
        yield say("verification.mismatch", place=place(each.path), stated=value(each.stated), found=value(each.found))


def _pages(verification: "Verification") -> Iterator[Text]:
    pages = verification.pages
    if pages is None:
        if verification.unchecked:
            yield say("verification.pages-unchecked")
    elif pages.text:
        yield say("verification.text-differs")
        yield from (say("verification.edit", stored=stored, fresh=fresh) for stored, fresh in pages.text)
    elif pages.frame or pages.drawing:
        yield say("verification.markup-differs")
    elif pages.last_digits:
        yield say("verification.text-equal-but-for-digits", count=pages.last_digits)
    else:
        yield say("verification.text-equal")


def _versions(verification: "Verification") -> Iterator[Text]:
    versions = [
        say("verification.version", name=name, then=then or say("verification.unknown-version"), here=here)
        for name, (then, here) in verification.other_versions.items()
    ]
    if versions:
        yield say("verification.versions", versions=semicolons(versions))
