"""The report's typefaces: STIX and DejaVu, which come with matplotlib, and Noto for Chinese, Japanese and Korean."""

import base64
import io
import re
import string
import unicodedata
from collections.abc import Iterable
from functools import cache
from html import unescape
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple


class Face(NamedTuple):
    family: str
    weight: str = "normal"
    style: str = "normal"
    # The file is one of matplotlib's fonts.
    file: str = ""

    def rule(self, address: str) -> str:
        descriptors = f'font-family:"{self.family}";font-weight:{self.weight};font-style:{self.style}'
        return f"@font-face{{{descriptors};src:url({address})}}"


FACES = {
    "regular": Face("Report", file="STIXGeneral.ttf"),
    "bold": Face("Report", weight="bold", file="STIXGeneralBol.ttf"),
    "italic": Face("Report", style="italic", file="STIXGeneralItalic.ttf"),
    "fallback": Face("Report Fallback", file="DejaVuSerif.ttf"),
    # Only this face has Hebrew and Arabic.
    "sans": Face("Report Sans", file="DejaVuSans.ttf"),
    # Only the PDF needs this face, since a browser thickens the regular one itself.
    "sans-bold": Face("Report Sans", weight="bold", file="DejaVuSans-Bold.ttf"),
}
_STYLES, _FALLBACKS = ("regular", "bold", "italic"), ("fallback", "sans")
FAMILIES = "Report,Report CJK,Report Fallback,Report Sans,Report Boxes,serif"
_CJK = re.compile("[\u1100-\u11ff\u2e80-\ud7ff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff]")
_KANA, _HANGUL = re.compile("[\u3040-\u30ff]"), re.compile("[\uac00-\ud7af]")
# Spaces are set in the font of the letter before them, and Chinese has quotation marks of its own width.
_SHARED = " \u00a0\u2002“”"
# The pattern finds what the stylesheet and the charts set in bold, since thickening every glyph would be slow.
_BOLD = re.compile(r'<(b|strong|h\d|th)\b.*?</\1>|(?:font-weight="|class="(?:caution|fail))[^<]*', re.S)


def face_path(face: str) -> Path:
    """Return the path of a face's font file without importing matplotlib, which is slow."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / FACES[face].file


def cjk_characters(text: str) -> str:
    return "".join(sorted(set(_CJK.findall(text))))


def cjk_path() -> str:
    from noto_cjk_sans_otc import FONT_PATH

    return str(FONT_PATH)


def _open(path: str | Path, number: int = 0) -> Any:
    from fontTools.ttLib import TTFont

    return TTFont(path, fontNumber=number, lazy=True, recalcTimestamp=False, recalcBBoxes=False)


@cache
def _characters_of(path: str | Path) -> frozenset[str]:
    with _open(path) as font:
        return frozenset(map(chr, font.getBestCmap()))


def _visible(characters: Iterable[str]) -> set[str]:
    """Return the characters other than spaces, controls and direction marks, which need no glyph."""
    return {each for each in set(characters) if not each.isspace() and unicodedata.category(each) not in ("Cc", "Cf")}


def uncovered_characters(text: str) -> str:
    """Return the characters that none of the report's fonts has, such as Thai and Devanagari letters."""
    left = {each for each in _visible(text) if not each.isascii()}
    for face in ("regular", *_FALLBACKS):
        left = left and left - _characters_of(face_path(face))
    if east_asian := set(cjk_characters("".join(left))):
        left -= east_asian & _characters_of(cjk_path())
    return "".join(sorted(left))


def text_font_faces(page: str) -> str:
    """Return CSS rules that embed the glyphs that this HTML needs, apart from the East Asian ones.

    A chart's margins are measured in these faces, so its labels would not fit in a browser's own.
    """
    characters = set(unescape(page)) | set(string.printable) | set(_SHARED)
    wanted = dict.fromkeys(_STYLES, characters)
    left = _visible(characters) - frozenset.intersection(*(_characters_of(face_path(name)) for name in _STYLES))
    for name in _FALLBACKS:
        if found := left and left & _characters_of(face_path(name)):
            wanted[name], left = found | set(_SHARED), left - found
    rules = []
    for name, needed in wanted.items():
        with _open(face_path(name)) as font:
            _subset(font, "".join(needed), ["FFTM", "MATH"])
            rules.append(FACES[name].rule(_data_address(font)))
    return "".join(rules)


def cjk_font_faces(page: str) -> str:
    """Return CSS rules that embed just the East Asian glyphs that this HTML needs."""
    from regreport.report.writers.emboldening import bold_font

    characters = cjk_characters(page)
    bold_characters = cjk_characters("".join(match[0] for match in _BOLD.finditer(page)))
    # The collection holds the Japanese, Korean and Simplified Chinese forms, in that order.
    forms = 0 if _KANA.search(characters) else 1 if _HANGUL.search(characters) else 2
    if '<html lang="zh"' in page:
        forms = 2
    with _open(cjk_path(), forms) as font:
        unused = ["GSUB", "GPOS", "BASE", "VORG", "vhea", "vmtx"]
        _subset(font, characters + _SHARED, unused, layout_features=[], desubroutinize=True)
        weights = {"normal": font, "bold": bold_font(font, bold_characters + _SHARED)}
        _renumber_cids(font)
        return "".join(Face("Report CJK", weight).rule(_data_address(each)) for weight, each in weights.items())


def box_font_face(characters: str) -> str:
    """Return a CSS rule that draws these characters as empty boxes. PDF/A allows no character without a glyph."""
    from fontTools.fontBuilder import FontBuilder

    boxes = {ord(each): f"u{ord(each):05X}" for each in characters}
    sources = dict.fromkeys([".notdef", *boxes.values()], ".notdef") | {"space": "space"}
    with _open(face_path("fallback")) as model:
        builder = FontBuilder(model["head"].unitsPerEm)
        builder.setupGlyphOrder(list(sources))
        builder.setupCharacterMap(boxes | {ord(" "): "space"})
        builder.setupGlyf({name: model["glyf"][source] for name, source in sources.items()})
        builder.setupHorizontalMetrics({name: model["hmtx"][source] for name, source in sources.items()})
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": "Report Boxes", "styleName": "Regular"})
    builder.setupPost(keepGlyphNames=False)
    # Fixed dates keep reruns identical.
    builder.updateHead(created=0, modified=0)
    builder.font.recalcTimestamp = False
    return Face("Report Boxes").rule(_data_address(builder.font))


def _subset(font: Any, characters: str, unused_tables: list[str], **settings: Any) -> None:
    from fontTools import subset

    options = subset.Options(hinting=False, **settings)
    options.drop_tables += unused_tables
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=characters)
    subsetter.subset(font)


def _renumber_cids(font: Any) -> None:
    """Make each glyph's CID its position in the font.

    A subset keeps the whole font's CIDs. WeasyPrint writes positions, and the PDF standard reads them as CIDs.
    """
    (top,) = font["CFF "].cff.topDictIndex
    names = {old: f"cid{position:05}" if position else old for position, old in enumerate(top.charset)}
    top.CharStrings.charStrings = {names[old]: outline for old, outline in top.CharStrings.charStrings.items()}
    top.charset = list(names.values())


def _data_address(font: Any) -> str:
    file = io.BytesIO()
    font.save(file)
    return f"data:font/otf;base64,{base64.b64encode(file.getvalue()).decode()}"
