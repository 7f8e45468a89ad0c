"""Words a `Text` in one language, as runs of styled characters that any format can set."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from html import unescape
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, Self

from fluent.runtime.types import FluentType

from regreport.report.catalogue import Catalogue
from regreport.report.text import Joined, Message, Recased, Style, Styled, Text, Value, say
from regreport.runtime.errors import InputError

DEFAULT_LANGUAGE = "en"
_TAGS: dict[str, Style] = {"b": "strong", "i": "emphasis", "code": "code", "sup": "superscript"}
# A message's tags, and the places of its values.
_MARKUP = re.compile(rf"<(/?)({'|'.join(_TAGS)})>|\0(\w+)\0")
_SPACES = re.compile(r"[ \n\t]+")

Styles = tuple[Style, ...]


class Run(NamedTuple):
    text: str
    # Outermost first.
    styles: Styles = ()


class _Placeholder(str, FluentType):
    """Selects a variant like the string that it is, but prints only its name, so no value is ever read as markup."""

    name: str

    def __new__(cls, name: str, selector: str) -> Self:
        placeholder = super().__new__(cls, selector)
        placeholder.name = name
        return placeholder

    def format(self, *locale: Any, **options: Any) -> str:
        return f"\0{self.name}\0"


def _argument(name: str, value: Value) -> int | str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return value
    return _Placeholder(name, value if isinstance(value, str) else "")


class Locale:
    """`custom` is a user's folder of templates. `abridge` shortens the long names within a string."""

    def __init__(
        self, language: str = DEFAULT_LANGUAGE, custom: Path | None = None, abridge: Callable[[str], str] = str
    ) -> None:
        self.language, self.custom, self._abridge = language, custom, abridge
        self._catalogue = cache(partial(Catalogue, language=language, custom=custom))

    def has(self, key: str) -> bool:
        file, _, name = key.partition(".")
        return name in self._catalogue(file)

    def plain(self, text: Text) -> str:
        return "".join(run.text for run in self.runs(text))

    def runs(self, text: Text) -> list[Run]:
        """Neighbours differ in style, and spaces are single and lie within the text."""
        runs: list[Run] = []
        for styles, alike in groupby(self._runs(text, ()), key=lambda run: run.styles):
            characters = _SPACES.sub(" ", "".join(run.text for run in alike))
            if not runs or runs[-1].text.endswith(" "):
                characters = characters.lstrip(" ")
            if characters:
                runs.append(Run(characters, styles))
        if runs:
            runs[-1] = Run(runs[-1].text.rstrip(" "), runs[-1].styles)
        return runs

    def _runs(self, text: Value, styles: Styles) -> Iterator[Run]:
        match text:
            case None | "":
                return
            case str():
                yield Run(self._abridge(text), styles)
            case Message():
                yield from self._message(text, styles)
            case Styled():
                yield from self._runs(text.text, (*styles, text.style))
            case Recased():
                yield from _recased(self._runs(text.text, styles), text.case)
            case Joined():
                yield from self._joined(text.parts, text.separator, styles)
            case list() | tuple():
                yield from self._joined(text, say("words.sentence-gap"), styles)
            case _:
                raise TypeError(f"{text!r} is not text; write a number out first.")

    def _joined(self, parts: Iterable[Text], separator: Text, styles: Styles) -> Iterator[Run]:
        spoken = [runs for part in parts if (runs := list(self._runs(part, styles)))]
        gap = list(self._runs(separator, styles)) if len(spoken) > 1 else []
        for position, runs in enumerate(spoken):
            if position:
                yield from gap
            yield from runs

    def _message(self, message: Message, styles: Styles) -> Iterator[Run]:
        wording, start = self._wording(message), 0
        opened: list[Style] = []
        for mark in _MARKUP.finditer(wording):
            if mark.start() > start:
                yield Run(unescape(wording[start : mark.start()]), (*styles, *opened))
            start = mark.end()
            is_closing, tag, name = mark.groups()
            if name:
                yield from self._runs(message.values.get(name), (*styles, *opened))
            elif is_closing:
                opened = opened[:-1]
            else:
                opened.append(_TAGS[tag])
        if wording[start:]:
            yield Run(unescape(wording[start:]), (*styles, *opened))

    def _wording(self, message: Message) -> str:
        file, _, name = message.key.partition(".")
        arguments = {name: _argument(name, value) for name, value in message.values.items()}
        wording, errors = self._catalogue(file).format(name, arguments)
        if errors and self.custom:
            raise InputError(f"--templates: {errors[0]}, in the message {name} of {file}.ftl.")
        if errors:
            raise ValueError(f"{message.key}: {errors[0]}")
        return wording


def _recased(runs: Iterable[Run], case: str) -> Iterator[Run]:
    for position, (text, styles) in enumerate(runs):
        if case == "lower":
            text = text.lower()
        elif position == 0:
            text = text[:1].upper() + text[1:]
        yield Run(text, styles)
