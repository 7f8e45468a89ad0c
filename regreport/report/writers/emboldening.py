"""Derives a bold face from a regular one. The Chinese font has none, and WeasyPrint does not imitate one."""

from collections.abc import Mapping, Sequence
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.pointPen import PointToSegmentPen
from fontTools.pens.recordingPen import RecordingPointPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTFont

# A stroke grows by this many thousandths of an em on each side. More would close the gaps in dense characters.
_GROWTH = 17
# Without this floor, a sharp corner would grow into a spike.
_LEAST_MITRE_DIVISOR = 0.5
_NAME = "ReportCJK-Bold"


def _outward(start: complex, end: complex) -> complex:
    """Return the outward unit normal of an edge. A PostScript outline has its ink on the left."""
    return (end - start) / abs(end - start) * -1j if end != start else 0


def grown(contour: Sequence[complex], growth: float) -> list[complex]:
    """Return the corners of the polygon whose edges lie `growth` further out than the contour's."""
    normals = [_outward(contour[index - 1], point) for index, point in enumerate(contour)]
    corners = []
    for point, before, after in zip(contour, normals, [*normals[1:], normals[0]], strict=True):
        cosine = (before * after.conjugate()).real
        corners.append(point + growth * (before + after) / max(1 + cosine, _LEAST_MITRE_DIVISOR))
    return corners


def _bold_glyph(glyph: Any) -> Any:
    recording, pen = RecordingPointPen(), T2CharStringPen(glyph.width, None)
    glyph.drawPoints(recording)
    outline = PointToSegmentPen(pen)
    points: list[Any] = []
    for operation, arguments, _ in recording.value:
        if operation == "addPoint":
            points.append(arguments)
        elif operation == "endPath":
            outline.beginPath()
            corners = grown([complex(*place) for place, *_ in points], _GROWTH)
            for corner, (_, segment, *_) in zip(corners, points, strict=True):
                outline.addPoint((corner.real, corner.imag), segment)
            outline.endPath()
            points = []
    return pen.getCharString(optimize=False)


def bold_font(regular: TTFont, characters: str) -> TTFont:
    """Build a bold font that holds only `characters`, with the regular face's widths."""
    glyphs, wanted = regular.getGlyphSet(), set(map(ord, characters))
    names: Mapping[int, str] = {code: name for code, name in regular.getBestCmap().items() if code in wanted}
    order = [".notdef", *sorted(set(names.values()))]
    builder = FontBuilder(regular["head"].unitsPerEm, isTTF=False)
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    builder.setupCFF(_NAME, {}, {name: _bold_glyph(glyphs[name]) for name in order}, {})
    builder.setupHorizontalMetrics({name: regular["hmtx"][name] for name in order})
    builder.setupNameTable({"familyName": "Report CJK", "styleName": "Bold", "psName": _NAME})
    builder.setupPost(keepGlyphNames=False)
    font = builder.font
    # The regular face's dates and bounds keep reruns identical, and save measuring each glyph.
    for table in ("head", "hhea", "OS/2"):
        font[table] = regular[table]
    font.recalcTimestamp = font.recalcBBoxes = False
    return font
