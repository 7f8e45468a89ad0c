"""Blocks as GitHub-flavoured Markdown, without figures."""

import re
from collections.abc import Iterable, Sequence

from regreport.report.blocks import Bars, Block, Bullets, Cell, Command, Heading, Leaf, Lines, Paragraph, Table, leaves
from regreport.report.text.direction import with_marks
from regreport.report.text.locale import Locale
from regreport.report.text.spacing import FULL_WIDTH

_MARKS = {"strong": "**", "emphasis": "*"}
_WITHIN_PUNCTUATION = re.compile(f"[^{FULL_WIDTH}](?:.*[^{FULL_WIDTH}])?", re.S)


def write_markdown(blocks: Iterable[Block], locale: Locale) -> str:
    return "\n\n".join(filter(None, (_block(block, locale) for block in leaves(blocks)))) + "\n"


def _block(block: Leaf, locale: Locale) -> str | None:
    match block:
        case Heading():
            return f"{'#' * block.level} {_inline(block.text, locale)}"
        case Paragraph():
            return _inline(block.text, locale)
        case Lines():
            return _inline(block.lines, locale)
        case Bullets():
            return "\n".join(f"- {_inline(item, locale)}" for item in block.items)
        case Command():
            fence = _fence(block.text, 3)
            return f"{fence}\n{block.text}\n{fence}"
        case Table():
            return _table(block, locale)
    return None


def _escaped(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    text = re.sub(r"([\\`*_{}\[\]#|~$]|:(?=//)|(?<=www)\.)", r"\\\1", text)
    # A backslash does not stop GitHub from notifying @someone.
    return text.replace("@", "@\u2060")


def _fence(text: str, shortest: int) -> str:
    return "`" * max(shortest, 1 + max(map(len, re.findall("`+", text)), default=0))


def _inline(cell: Cell, locale: Locale, in_table: bool = False) -> str:
    if isinstance(cell, Bars):
        return ""
    parts = []
    for text, styles in locale.isolating().runs(cell):
        style = styles[-1] if styles else ""
        # An option is there to be copied.
        text = with_marks(text, "") if style == "code" else with_marks(text)
        if style == "code" and not in_table:
            parts.append(f"{_fence(text, 1)} {text} {_fence(text, 1)}")
        else:
            mark = _MARKS.get(style, "") if text == text.strip() else ""
            # Between a Chinese punctuation mark and a letter, a star would neither open nor close.
            parts.append(_WITHIN_PUNCTUATION.sub(rf"{mark}\g<0>{mark}", _escaped(text)))
    # Left alone, these would start a list or underline a heading.
    line = re.sub(r"^([-+=])", r"\\\1", "".join(parts))
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", line)


def _table(table: Table, locale: Locale) -> str:
    width = len(table.head)

    def cells(row: Sequence[Cell]) -> list[str]:
        return [_inline(cell, locale, in_table=True) for cell in row] + [""] * (width - len(row))

    # Markdown has one header row, so each group's name joins its columns' names.
    groups = cells([name for name, span in table.groups for _ in range(span)])
    names = [" ".join(filter(None, pair)) for pair in zip(groups, cells(table.head), strict=True)]
    of_numbers = ":-:" if table.centred else "--:"
    alignments = [":--" if column in table.text_columns else of_numbers for column in range(width)]
    lines = "\n".join(f"| {' | '.join(row)} |" for row in [names, alignments, *map(cells, table.rows)])
    return "\n\n".join(filter(None, [_inline(table.caption, locale), lines, _inline(table.notes, locale)]))
