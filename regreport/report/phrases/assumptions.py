"""Page one's list of what was assumed, each with the option that undoes it."""

import shlex
from collections.abc import Iterator

from regreport.report.blocks import Block, Bullets, Heading
from regreport.report.phrases.commands import option_words
from regreport.report.phrases.decisions import reasons
from regreport.report.text import Styled, Text, listing, say
from regreport.results.records import Assumption, Results

MOST_SHOWN = 5
_MOST_NAMED = 4


def assumptions(reported: Results) -> Iterator[Block]:
    listed = reported["reported"]["assumptions"]
    if not listed:
        return
    items = [[_statement(reported, each), _undoing(each)] for each in listed[:MOST_SHOWN]]
    if others := listed[MOST_SHOWN:]:
        items.append([say("decisions.more-assumed", count=len(others))])
    yield Heading(say("decisions.assumed"))
    yield Bullets(items)


def _statement(results: Results, assumption: Assumption) -> Text:
    kind, columns = assumption["kind"], assumption["columns"]
    if kind in ("known_before", "survival", "same_size", "straight"):
        values = {"columns": listing(columns, _MOST_NAMED), "target": results["data"]["target"]}
        return say(f"decisions.assumed-{kind}", count=len(columns), **values)
    return reasons(results, brief=True, kinds=[kind])


def _undoing(assumption: Assumption) -> Text:
    options = shlex.join(word for name, value in assumption["otherwise"].items() for word in option_words(name, value))
    return say("decisions.otherwise", options=Styled(options, "code"))
