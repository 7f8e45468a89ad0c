"""Every locale has the English one's messages, with the same values and the same choices."""

import re

import pytest
from fluent.syntax import FluentParser
from fluent.syntax import ast as ftl
from fluent.syntax.visitor import Visitor
from helpers import ROOT

from regreport.spec.settings import LANGUAGES

LOCALES = ROOT / "templates/locales"


class Shape(Visitor):
    """What a translation must keep. It may drop a choice that only agrees with a count."""

    def __init__(self, message):
        self.values, self.choices = set(), set()
        self.visit(message)

    def visit_VariableReference(self, node):
        self.values.add(node.id.name)

    def visit_SelectExpression(self, node):
        named = [each for each in node.variants if isinstance(each.key, ftl.Identifier)]
        keys = {(each.key.name, each.default) for each in named if each.key.name != "one"}
        # [0] says something else, where [6] only spells the number.
        keys |= {("0", False) for each in node.variants if getattr(each.key, "value", None) == "0"}
        if keys != {("other", True)} and not node.selector.id.name.startswith("is_one"):
            self.choices.add((node.selector.id.name, frozenset(keys)))
        self.visit(node.variants)


def shapes_of(source):
    entries = FluentParser(with_spans=False).parse(source).body
    assert not [entry.content for entry in entries if isinstance(entry, ftl.Junk)]
    messages = [entry for entry in entries if isinstance(entry, ftl.Message)]
    shapes = {message.id.name: vars(Shape(message)) for message in messages}
    assert len(shapes) == len(messages)
    return shapes


def shapes_in(language):
    sources = {path.stem: path.read_text(encoding="utf-8") for path in (LOCALES / language).glob("*.ftl")}
    return {f"{file}.{name}": shape for file, text in sources.items() for name, shape in shapes_of(text).items()}


def test_the_option_offers_each_folder():
    assert set(LANGUAGES) == {path.name for path in LOCALES.iterdir()}


@pytest.mark.parametrize("language", [each for each in LANGUAGES if each != "en"])
def test_a_locale_has_the_same_messages_values_and_choices(language):
    english, other = shapes_in("en"), shapes_in(language)
    assert sorted(english.keys() ^ other.keys()) == []
    assert {key: (english[key], other[key]) for key in english if english[key] != other[key]} == {}


def test_only_a_plural_may_be_dropped():
    def choice(first, second):
        return shapes_of(f"a = {{ $n ->\n [{first}] {{ $n }} x\n *[{second}] {{ $n }} y\n }}")

    plain = shapes_of("a = { $n } x")
    assert choice("one", "other") == plain != shapes_of("a = { $m } x")
    assert choice("no", "yes") != choice("yes", "no") != plain != choice("0", "other")


def test_chinese_messages_have_chinese_punctuation():
    for path in (LOCALES / "zh").glob("*.ftl"):
        assert (
            re.findall(r"^[^#\n]*(?:[一-鿿][,.;:?!]|[一-鿿] [一-鿿]).*", path.read_text(encoding="utf-8"), re.M) == []
        )
