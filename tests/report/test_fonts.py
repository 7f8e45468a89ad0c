"""Every character is drawn, whichever program shows the report and whichever fonts its computer has."""

import base64
import io
import re
import shutil
import subprocess
from functools import cache
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from helpers import houses, needs_pango, pdf_pages, report_of
from PIL import Image

from regreport import analyze
from regreport.cli import main
from regreport.report.fonts import cjk_characters, text_font_faces, uncovered_characters

# Unicode has not assigned this character, so no computer has a font for it.
UNASSIGNED = "\U00050000"
NAMES = {
    "English": ({}, "en"),
    "Chinese": ({"price": "价格", "area": "面积", "zone": "区域"}, "zh"),
    "many scripts": ({"price": "价格", "area": "שטח", "zone": f"{UNASSIGNED} ราคา\x01 क्षेत्र"}, "en"),
}


@cache
def pdf_of(kind):
    names, language = NAMES[kind]
    frame = houses(60)[["zone", "area", "price"]].rename(columns=names)
    analysis = analyze(frame, frame.columns[-1], models="baseline", plain=True, folds=2, lang=language)
    return report_of(analysis).content(".pdf")


def output_of(*command):
    return subprocess.run(command, capture_output=True, check=True).stdout


@needs_pango
@pytest.mark.skipif(not (shutil.which("mutool") and shutil.which("pdftoppm")), reason="needs MuPDF and poppler")
@pytest.mark.parametrize("kind", ["Chinese", "many scripts"])
def test_mupdf_draws_each_chinese_character_as_poppler_does(kind, tmp_path):
    """Page one has them in regular and bold text, and in a chart. Poppler forgives fonts that the standard does not."""
    (path := tmp_path / "report.pdf").write_bytes(pdf_of(kind))
    ours = output_of("mutool", "draw", "-r", "144", "-F", "pgm", "-o", "-", path, "1")
    theirs = output_of("pdftoppm", "-r", "144", "-gray", "-l", "1", path)
    inks = [255 - np.asarray(Image.open(io.BytesIO(picture)), float) for picture in (ours, theirs)]
    text = fromstring(output_of("mutool", "draw", "-F", "stext", "-o", "-", path, "1"))
    checked = set()
    for font in text.iter("font"):
        for character in font:
            if "一" <= character.get("c") <= "鿿":
                corners = 2 * np.array(character.get("quad").split(), float).reshape(4, 2)
                (left, top), (right, bottom) = corners.min(0).astype(int), corners.max(0).astype(int)
                one, other = (ink[top:bottom, left:right].mean() for ink in inks)
                assert other > 3 and 0.7 < one / other < 1.4, character.get("c")
                checked.add(font.get("name").rpartition("+")[2])
    assert len(checked) >= 2


@needs_pango
@pytest.mark.skipif(not shutil.which("verapdf"), reason="needs veraPDF")
def test_verapdf_finds_pdf_a_3b(tmp_path):
    for kind in NAMES:
        (tmp_path / f"{kind}.pdf").write_bytes(pdf_of(kind))
    command = ["verapdf", "--flavour", "3b", "--format", "text", "--verbose", *sorted(tmp_path.iterdir())]
    verdicts = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    assert re.findall(r"^\w+", verdicts, re.M) == ["PASS"] * len(NAMES), verdicts


@needs_pango
def test_a_name_drawn_as_boxes_can_still_be_copied():
    assert UNASSIGNED in pdf_pages(pdf_of("many scripts"), first=1)[0]


def test_the_html_carries_a_glyph_for_each_character():
    text = "Köln χ² ≥ −1 Ђ ქართული מחיר السعر"
    faces = re.findall(r'font-family:"(.*?)";font-weight:(\w+).*?base64,(.*?)\)', text_font_faces(f"{text} &euro;"))
    cmaps = [(weight, TTFont(io.BytesIO(base64.b64decode(file))).getBestCmap()) for _, weight, file in faces]
    assert set(map(ord, f"{text}€")) <= {code for weight, cmap in cmaps if weight == "normal" for code in cmap}
    assert text_font_faces("Köln").count("@font-face") == 3 and len(text_font_faces("Köln")) < 120_000


def test_which_characters_the_fonts_lack():
    assert uncovered_characters("a é 价格 한 か מחיר السعر\u200e\u2003\n") == ""
    assert cjk_characters("𠀀") and uncovered_characters("รา क 𠀀 x") == "कรา𠀀"


@needs_pango
def test_the_command_says_which_name_no_font_has(tmp_path, capsys):
    houses(40)[["area", "age", "price"]].rename(columns={"area": f"a{UNASSIGNED}"}).to_csv(
        data := tmp_path / "d.csv", index=False
    )
    outputs = [word for suffix in ("pdf", "json") for word in ("-o", str(tmp_path / f"r.{suffix}"))]
    assert main(["analyze", str(data), "-t", "price", "--models", "baseline", "--plain", *outputs]) == 0
    (notice,) = capsys.readouterr().err.splitlines()
    assert f"No font on this computer has all the characters of a{UNASSIGNED}, so r.pdf shows boxes" in notice


def test_python_warns_of_thai_in_html_and_word(tmp_path):
    frame = houses(40)[["area", "price"]].rename(columns={"area": "พื้นที่"})
    with pytest.warns(UserWarning, match="font for the characters of พื้นที่") as caught:
        analyze(frame, "price", models="baseline", plain=True).save(tmp_path / "r.html", tmp_path / "r.docx")
    assert [name in str(each.message) for name, each in zip(("r.html", "r.docx"), caught, strict=True)] == [True, True]
