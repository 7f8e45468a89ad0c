"""What is said within a block, in no language yet. A `Locale` words it.

A plain string is shown as it is, and is never markup: it is for users' text and for numbers already written out.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

Style = Literal["strong", "emphasis", "code", "superscript", "pass", "caution", "fail", "skipped"]


@dataclass(frozen=True)
class Message:
    """`key` is `file.message`: the message's name in that file of the locale's folder."""

    key: str
    values: Mapping[str, "Value"]


@dataclass(frozen=True)
class Styled:
    text: "Text"
    style: Style


@dataclass(frozen=True)
class Joined:
    parts: Sequence["Text"]
    separator: "Text" = ""


@dataclass(frozen=True)
class Recased:
    text: "Text"
    case: Literal["capitalised", "lower"]


# A list is of sentences, which the locale spaces. None says nothing.
Text: TypeAlias = str | Message | Styled | Joined | Recased | Sequence["Text"] | None
# A message can choose its wording by a count's plural, by a boolean's [yes] or [no], or by a string.
Value: TypeAlias = Text | int | bool


def say(key: str, /, **values: Value) -> Message:
    return Message(key, values)


def strong(text: Text) -> Styled:
    return Styled(text, "strong")


def emphasis(text: Text) -> Styled:
    return Styled(text, "emphasis")


def capitalised(text: Text) -> Recased:
    return Recased(text, "capitalised")


def lower(text: Text) -> Recased:
    return Recased(text, "lower")


def commas(items: Iterable[Text]) -> Joined:
    return Joined(list(items), say("words.comma"))


def phrases(items: Iterable[Text]) -> Joined:
    """Chinese parts phrases with another comma than the items of a list."""
    return Joined(list(items), say("words.pause"))


def semicolons(items: Iterable[Text]) -> Joined:
    return Joined(list(items), say("words.semicolon"))


def listing(items: Iterable[Text], most: int = 6, last: Literal["and", "or"] = "and") -> Text:
    """a, b and c; or a, b, c and 4 more."""
    shown = list(items)
    if len(shown) > most + 1:
        shown = [*shown[:most], say("words.more", count=len(shown) - most)]
    if len(shown) < 2:
        return shown[0] if shown else None
    return say(f"words.list-{last}", items=commas(shown[:-1]), last=shown[-1])
