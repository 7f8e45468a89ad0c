"""What the workbook library does not report of a sheet: hidden rows, uncalculated formulas, OpenDocument's merges."""

import posixpath
import re
import zipfile
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import fromstring, iterparse

Cell = tuple[int, int]

_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_TABLE, _OFFICE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office"))
_HIDDEN_ROW = re.compile(rb'<row\b(?=[^>]*\bhidden="(?:1|true)")[^>]*\br="(\d+)"')
_FORMULA = re.compile(rb'<c\b([^>]*)\br="([A-Z]+)(\d+)"([^>]*)>\s*<f\b(?:[^>]*/>|[^<]*</f>)\s*(?:<v>([^<]*)</v>)?')
# More than this many repeats only pad a sheet to its full size.
_MOST_REPEATS = 100_000


@dataclass(frozen=True)
class Markup:
    """A sheet's hidden rows, uncalculated formulas and merged ranges. Rows and columns count from 0."""

    hidden_rows: list[int] = field(default_factory=list)
    uncalculated: list[Cell] = field(default_factory=list)
    # Each range is its top left and bottom right cell. This is None where the library reports the ranges itself.
    merged: list[tuple[Cell, Cell]] | None = None


def read_markup(path: Path, names: Collection[str]) -> dict[str, Markup]:
    """Return the markup by sheet name. None is read from the binary formats."""
    if not zipfile.is_zipfile(path):
        return {}
    with zipfile.ZipFile(path) as archive:
        if "content.xml" in archive.namelist():
            return {name: Markup(merged=[]) for name in names} | _of_open_document(archive)
        return _of_excel(archive, names) if "xl/workbook.xml" in archive.namelist() else {}


def column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _of_excel(archive: zipfile.ZipFile, names: Collection[str]) -> dict[str, Markup]:
    book = archive.read("xl/workbook.xml")
    targets = {
        each.get("Id"): each.get("Target", "") for each in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    }
    found = {}
    for sheet in fromstring(book).iterfind(".//{*}sheet"):
        if sheet.get("name") in names and sheet.get(_RELATION) in targets:
            xml = archive.read(posixpath.normpath(posixpath.join("/xl", targets[sheet.get(_RELATION)])).lstrip("/"))
            hidden = [int(row) - 1 for row in _HIDDEN_ROW.findall(xml)] if b' hidden="' in xml else []
            formulas = _uncalculated(xml, b"fullCalcOnLoad" in book) if re.search(rb"<f[ >]", xml) else []
            found[sheet.attrib["name"]] = Markup(hidden, formulas)
    return found


def _uncalculated(xml: bytes, awaits_calculation: bool) -> list[Cell]:
    """Return the formula cells that were never calculated: they have no value, or all hold a placeholder zero."""
    formulas = _FORMULA.findall(xml)
    are_placeholders = awaits_calculation and all(value == b"0" for *_, value in formulas)
    return [
        (int(row) - 1, column_number(letters) - 1)
        for before, letters, row, after, value in formulas
        if are_placeholders or not (value or b't="str"' in before + after)
    ]


def _of_open_document(archive: zipfile.ZipFile) -> dict[str, Markup]:
    if not re.search(rb"number-(rows|columns)-spanned|table:visibility|table:formula", archive.read("content.xml")):
        return {}
    found, markup, row = {}, Markup(merged=[]), 0
    with archive.open("content.xml") as file:
        for _, element in iterparse(file):
            if element.tag == f"{_TABLE}table":
                found[element.get(f"{_TABLE}name", "")], markup, row = markup, Markup(merged=[]), 0
            elif element.tag == f"{_TABLE}table-row":
                repeats, column = int(element.get(f"{_TABLE}number-rows-repeated", 1)), 0
                if element.get(f"{_TABLE}visibility") in ("collapse", "filter") and repeats <= _MOST_REPEATS:
                    markup.hidden_rows.extend(range(row, row + repeats))
                for cell in element:
                    down, across = (int(cell.get(f"{_TABLE}number-{way}-spanned", 1)) for way in ("rows", "columns"))
                    if down * across > 1 and markup.merged is not None:
                        tops = range(row, row + min(repeats, _MOST_REPEATS))
                        markup.merged.extend(((top, column), (top + down - 1, column + across - 1)) for top in tops)
                    if cell.get(f"{_TABLE}formula") and not cell.get(f"{_OFFICE}value-type") and not len(cell):
                        markup.uncalculated.append((row, column))
                    column += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                row += repeats
                element.clear()
    return found
