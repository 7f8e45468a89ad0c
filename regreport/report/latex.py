"""A page's tables as LaTeX, for the booktabs package."""

from regreport.report.blocks import Block, Table, read_blocks

_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", '"': r"\textquotedbl{}", "`": r"\textasciigrave{}"}
    # A row that starts with a bracket or a star would be read as an argument of the line break before it.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
    | {"−": "$-$", "–": r"\textendash{}", "×": r"$\times$", "²": r"\textsuperscript{2}", "χ": r"$\chi$", "\u00a0": "~"}
)
_COMMANDS = {"strong": "textbf", "emphasis": "textit", "code": "texttt"}
# A float cannot break across pages, so a longer table is cut into parts.
_MOST_ROWS = 40
_MOST_CHARACTERS = 75


def _inline(block: Block) -> str:
    escaped = ((text.translate(_ESCAPES).replace("--", "-{}-{}"), style) for text, style in block.runs)
    return "".join(f"\\{_COMMANDS[style]}{{{text}}}" if style else text for text, style in escaped)


def _row(cells: list[Block]) -> str:
    parts = (
        f"\\multicolumn{{{cell.span}}}{{{'c' if cell.tag == 'th' else 'l'}}}{{{_inline(cell)}}}"
        if cell.span > 1
        else _inline(cell)
        for cell in cells
    )
    return " & ".join(parts) + r" \\"


def _table(table: Table, start: int) -> list[str]:
    rows = [row for row in table.head[-1:] + table.body if len(row) == table.width]
    is_wide = sum(max(len(row[i].text) for row in rows) + 1 for i in range(table.width)) > _MOST_CHARACTERS
    caption = _inline(table.caption) if table.caption else ""
    return [
        r"\begin{table}[htbp]",
        r"\centering" + (r"\scriptsize\setlength{\tabcolsep}{3pt}" if is_wide else r"\small"),
        f"\\caption{{{caption}{' (continued)' if start else ''}}}",
        # A table that is wider than the text overhangs both margins alike.
        r"\makebox[\linewidth]{%",
        f"\\begin{{tabular}}{{{''.join('r' if is_number else 'l' for is_number in table.numeric)}}}",
        r"\toprule",
        *map(_row, table.head),
        r"\midrule",
        *map(_row, table.body[start : start + _MOST_ROWS]),
        r"\bottomrule",
        r"\end{tabular}}",
        r"\end{table}",
        "",
    ]


def to_latex(html: str) -> str:
    lines = [r"% Tables from regreport. They need \usepackage{booktabs}.", ""]
    for table in read_blocks(html):
        if isinstance(table, Table):
            lines += [line for start in range(0, len(table.body), _MOST_ROWS) for line in _table(table, start)]
    return "\n".join(lines)
