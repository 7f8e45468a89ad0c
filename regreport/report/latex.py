"""A page's tables as LaTeX, for the booktabs package."""

import unicodedata
from functools import cache

from regreport.report.parsed import Block, Table, read_blocks

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi "
    "omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
_SIGNS = "geq leq neq approx times infty rightarrow leftarrow sum surd Delta"
_MATHEMATICS = dict(zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ≥≤≠≈×∞→←∑√∆", f"{_GREEK} {_SIGNS}".split(), strict=True))
_ESCAPES = (
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    # The default font encoding has a straight quotation mark only in its typewriter face.
    | {"<": r"\textless{}", ">": r"\textgreater{}", '"': r"\texttt{\char34}", "`": r"\textasciigrave{}"}
    # A row that starts with a bracket or a star would be read as an argument of the line break before it.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
    | {"−": "$-$", "–": r"\textendash{}", "\u00a0": "~", "«": r"$\ll$", "»": r"$\gg$"}
    | {character: f"$\\{name}$" for character, name in _MATHEMATICS.items()}
    | {character: rf"\textsuperscript{{{digit}}}" for digit, character in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
    | {character: rf"\textsubscript{{{digit}}}" for digit, character in enumerate("₀₁₂₃₄₅₆₇₈₉")}
)
# What pdfTeX sets without any package, beside ASCII: these characters, and letters with these accents.
_KNOWN = frozenset("¡¢£¥§©®°±µ¶·¼½¾¿ÆØßæøıŁłŒœ÷—‘’“”†‡•…‰€™")
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327", "`'^~=u.\"rHvdc", strict=True)
)
_COMMANDS = {"strong": "textbf", "emphasis": "textit", "code": "texttt"}
# A float cannot break across pages, so a longer table is cut into parts.
_MOST_ROWS = 40
_MOST_CHARACTERS = 75


@cache
def _escaped(character: str) -> str:
    if character in _ESCAPES or character.isascii() or character in _KNOWN:
        return _ESCAPES.get(character, character)
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and all(accent in _ACCENTS for accent in accents):
        for accent in accents:
            letter = f"\\{_ACCENTS[accent]}{{{letter}}}"
        return letter
    # XeTeX and LuaTeX take any character; pdfTeX would stop at it, and shows its number instead.
    return rf"\ifdefined\Umathchar {character}\else{{[U+{ord(character):04X}]}}\fi{{}}"


def _inline(block: Block) -> str:
    escaped = (("".join(map(_escaped, text)).replace("--", "-{}-{}"), style) for text, style in block.runs)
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
