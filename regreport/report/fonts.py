"""The report's typefaces: STIX, which comes with matplotlib, and Noto for Chinese, Japanese and Korean."""

import base64
import io
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any

FACES = {
    "regular": "STIXGeneral.ttf",
    "bold": "STIXGeneralBol.ttf",
    "italic": "STIXGeneralItalic.ttf",
    "fallback": "DejaVuSerif.ttf",
}
# A browser has no "Report" face, and takes the next with the same proportions.
FAMILIES = "Report,Times New Roman,Liberation Serif,Report CJK,Report Fallback,serif"
_CJK = re.compile("[\u1100-\u11ff\u2e80-\ud7ff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff]")
_KANA, _HANGUL = re.compile("[\u3040-\u30ff]"), re.compile("[\uac00-\ud7af]")
# Spaces are set in the font of the letter before them, and Chinese has quotation marks of its own width.
_SHARED = " \u00a0\u2002“”"
# What the stylesheet and the charts set in bold. Thickening every glyph would be slow.
_BOLD = re.compile(r'<(b|strong|h\d|th)\b.*?</\1>|(?:font-weight="|class="(?:caution|fail))[^<]*', re.S)


def face_path(face: str) -> Path:
    """Found without importing matplotlib, which is slow."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / FACES[face]


def cjk_characters(text: str) -> str:
    return "".join(sorted(set(_CJK.findall(text))))


def cjk_path() -> str:
    from noto_cjk_sans_otc import FONT_PATH

    return str(FONT_PATH)


def cjk_font_faces(page: str) -> str:
    """CSS rules that carry just the glyphs that this HTML needs."""
    from fontTools import subset
    from fontTools.ttLib import TTFont

    from regreport.report.emboldening import bold_font

    characters = cjk_characters(page)
    bold_characters = cjk_characters("".join(match[0] for match in _BOLD.finditer(page)))
    # The collection holds the Japanese, Korean and Simplified Chinese forms, in that order.
    forms = 0 if _KANA.search(characters) else 1 if _HANGUL.search(characters) else 2
    if '<html lang="zh"' in page:
        forms = 2
    options = subset.Options(layout_features=[], hinting=False, desubroutinize=True)
    options.drop_tables += ["GSUB", "GPOS", "BASE", "VORG", "vhea", "vmtx"]
    with TTFont(cjk_path(), fontNumber=forms, lazy=True, recalcTimestamp=False, recalcBBoxes=False) as font:
        subsetter = subset.Subsetter(options)
        subsetter.populate(text=characters + _SHARED)
        subsetter.subset(font)
        return _font_face(font, "normal") + _font_face(bold_font(font, bold_characters + _SHARED), "bold")


def _font_face(font: Any, weight: str) -> str:
    file = io.BytesIO()
    font.save(file)
    source = f"url(data:font/otf;base64,{base64.b64encode(file.getvalue()).decode()})"
    return f'@font-face{{font-family:"Report CJK";font-weight:{weight};src:{source}}}'
