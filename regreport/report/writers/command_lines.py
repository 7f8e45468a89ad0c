"""Cuts a long command into printed lines that run as one when they are copied from paper or a PDF."""

import re
from dataclasses import dataclass

from regreport.report.text.widths import width_of

# A line's width, in ems of a command's type, leaves room on the page for continuation marks and wide letters.
LINE_WIDTH = 43.0
_SHELL_CHARACTER = re.compile(".", re.S)
_PYTHON_CHARACTER = re.compile(r"\\(?:x..|u.{4}|U.{8}|.)|.", re.S)
_PYTHON_KEYWORD = re.compile(r"\w+=")
# The places where a line can end are ranked from worst to best.
_WITHIN_WORD, _AFTER_SPACE, _BEFORE_OPTION = range(3)


@dataclass(frozen=True)
class _Break:
    position: int
    # The width is measured from the start of the command.
    width: float
    merit: int
    # `quote` is the quotation mark that is open at this position, if any.
    quote: str


def _breaks(command: str, is_python: bool) -> list[_Break]:
    breaks, quote, width = [], "", 0.0
    for character in (_PYTHON_CHARACTER if is_python else _SHELL_CHARACTER).finditer(command):
        text, position = character[0], character.end()
        width += width_of(text)
        if text == quote:
            quote = ""
        elif not quote and text in ("'", '"'):
            quote = text
        merit = _AFTER_SPACE if text == " " else _WITHIN_WORD
        starts_option = _PYTHON_KEYWORD.match(command, position) if is_python else command.startswith("--", position)
        if merit == _AFTER_SPACE and not quote and starts_option:
            merit = _BEFORE_OPTION
        # Python's names and numbers cannot be cut.
        if quote or not is_python or merit != _WITHIN_WORD or position == len(command):
            breaks.append(_Break(position, width, merit, quote))
    return breaks


def command_lines(command: str) -> list[str]:
    """Split a command into lines, closing and reopening quotes at a break. A shell and Python both rejoin them."""
    is_python = command.startswith("regreport.")
    lines, start = [], _Break(0, 0.0, _WITHIN_WORD, "")
    within_reach: list[_Break] = []
    for each in _breaks(command, is_python):
        while within_reach and each.width - start.width > LINE_WIDTH:
            end = max(within_reach, key=lambda place: (place.merit, place.position))
            continuation = "" if is_python else "\\"
            lines.append(start.quote + command[start.position : end.position] + end.quote + continuation)
            start, within_reach = end, [place for place in within_reach if place.position > end.position]
        within_reach.append(each)
    return [*lines, start.quote + command[start.position :]]
