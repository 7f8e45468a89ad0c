"""A page as GitHub-flavoured Markdown."""

import re

from regreport.report.parsed import Block, Table, read_blocks

_PREFIXES = {"h1": "# ", "h2": "## ", "h3": "### ", "li": "- "}
_MARKS = {"strong": "**", "emphasis": "*"}


def _escaped(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    text = re.sub(r"([\\`*_{}\[\]#|~$]|:(?=//)|(?<=www)\.)", r"\\\1", text)
    # A backslash does not stop GitHub from notifying @someone.
    return text.replace("@", "@\u2060")


def _fence(text: str, shortest: int) -> str:
    return "`" * max(shortest, 1 + max(map(len, re.findall("`+", text)), default=0))


def _inline(block: Block) -> str:
    parts = []
    for text, style in block.runs:
        if style == "code" and block.tag not in ("td", "th"):
            parts.append(f"{_fence(text, 1)} {text} {_fence(text, 1)}")
        else:
            mark = _MARKS.get(style or "", "") if text == text.strip() else ""
            parts.append(f"{mark}{_escaped(text)}{mark}")
    return re.sub(r"^([-+=])|^(\d+)([.)] )", lambda m: f"\\{m[1]}" if m[1] else f"{m[2]}\\{m[3]}", "".join(parts))


def _table(table: Table) -> str:
    def cells(row: list[Block], repeat: bool = False) -> list[str]:
        return [_inline(cell) if repeat or not i else "" for cell in row for i in range(cell.span)]

    # Markdown has one header row, so each group's name joins its columns' names.
    names = [" ".join(filter(None, parts)) for parts in zip(*(cells(row, True) for row in table.head), strict=True)]
    rows = [names or [""] * table.width, ["--:" if n else ":--" for n in table.numeric], *map(cells, table.body)]
    caption = f"{_inline(table.caption)}\n\n" if table.caption else ""
    return caption + "\n".join(f"| {' | '.join(row)} |" for row in rows)


def to_markdown(html: str) -> str:
    parts = []
    for block in read_blocks(html):
        if isinstance(block, Table):
            parts.append(_table(block))
        elif block.tag == "pre":
            parts.append("{0}\n{1}\n{0}".format(_fence(block.text, 3), block.text))
        elif block.text:
            parts.append(_PREFIXES.get(block.tag, "") + _inline(block))
    return re.sub(r"(?m)^(- .*)\n\n(?=- )", "\\1\n", "\n\n".join(parts)) + "\n"
