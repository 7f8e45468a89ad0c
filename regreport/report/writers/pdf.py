"""HTML to PDF/A-3 through WeasyPrint, with the results attached and nothing fetched."""

import datetime
import hashlib
import io
import platform
import re
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import cache
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import fromstring

from regreport.report.fonts import FACES, FAMILIES, face_path
from regreport.report.text.direction import isolated, with_bdi_elements
from regreport.report.writers.command_lines import command_lines
from regreport.report.writers.tildes import with_tildes_marked
from regreport.runtime.errors import OutputError, printable

ATTACHMENT = "results.json"
# PDF/A wants a date on an attachment; a fixed one keeps reruns identical.
_NO_DATE = datetime.datetime(2000, 1, 1, tzinfo=datetime.UTC)
_FONT_FACES = "".join(face.rule(f"face:{name}") for name, face in FACES.items())
_CHART = re.compile(rf'<svg viewBox="0 0 ([\d.]+) ([\d.]+)" font-family="{FAMILIES}"')
# WeasyPrint sets a drawing's text one letter at a time, which reverses Hebrew and breaks up Arabic and Indic scripts.
_SHAPED_LABEL = re.compile("<text [^>]*>[^<]*[\u0300-\u036f\u0590-\u109f\u1780-\u17ff\ufb1d-\ufefc][^<]*</text>")
_SHIFTS = {"start": "0", "middle": "-50%", "end": "-100%"}
_PANGO_ON_LINUX = {
    "debian": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "fedora": "sudo dnf install pango",
    "rhel": "sudo dnf install pango",
    "arch": "sudo pacman -S pango",
    "alpine": "apk add pango",
    "suse": "sudo zypper install pango",
}


class PangoMissingError(OutputError):
    pass


def pango_command() -> str:
    if sys.platform == "darwin":
        return "brew install pango"
    if sys.platform == "win32":
        return "pacman -S mingw-w64-x86_64-pango (in an MSYS2 shell)"
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        release = {}
    family = f"{release.get('ID', '')} {release.get('ID_LIKE', '')}"
    return next((line for name, line in _PANGO_ON_LINUX.items() if name in family), "conda install pango")


@cache
def _engine() -> tuple[Any, Any, Any]:
    try:
        with redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError as error:
        raise PangoMissingError(f"The PDF needs the Pango library. Install it with: {pango_command()}") from error
    from weasyprint.text.fonts import FontConfiguration
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    class Fetcher(URLFetcher):
        """A fetcher that serves the report's own fonts and drawings, and otherwise only data: addresses."""

        def __init__(self, drawings: Sequence[str] = ()) -> None:
            super().__init__(allowed_protocols={"data"})
            self.drawings = drawings

        def fetch(self, url: str, headers: Any = None) -> Any:
            scheme, _, name = url.partition(":")
            if scheme == "face":
                return URLFetcherResponse(url, face_path(name).read_bytes())
            if scheme == "drawing":
                return URLFetcherResponse(url, self.drawings[int(name)].encode(), {"Content-Type": "image/svg+xml"})
            return super().fetch(url, headers)

    return weasyprint, Fetcher, FontConfiguration


def _in_lines(command: re.Match[str]) -> str:
    """Break a command into lines that run as one, since a PDF, unlike a browser, copies wrapped lines separately."""
    lines = "\n".join(command_lines(unescape(re.sub("</?bdi>", "", command[1]))))
    return f"<pre>{with_bdi_elements(with_tildes_marked(escape(isolated(lines))))}</pre>"


def _over_drawing(text: str, width: float, height: float) -> str:
    """Turn a drawing's label into page text in the same place. A chart prints at about its own size, in points."""
    label = fromstring(text)
    turn = "rotate(-90deg) " if "transform" in label.attrib else ""
    style = (
        f"position:absolute;left:{100 * float(label.attrib['x']) / width:.2f}%;"
        f"top:{100 * float(label.attrib['y']) / height:.2f}%;white-space:pre;color:{label.attrib['fill']};"
        f"font:{label.get('font-weight', 400)} {label.attrib['font-size'].removesuffix('px')}pt/0 {FAMILIES};"
        f"transform-origin:0 0;transform:{turn}translate({_SHIFTS[label.attrib['text-anchor']]},-0.3em)"
    )
    return f'<span style="{style}">{escape(label.text or "")}</span>'


def lay_out(html: str) -> Any:
    """Return WeasyPrint's document for a page of HTML."""
    weasyprint, fetcher, font_configuration = _engine()
    fonts = font_configuration()
    drawings: list[str] = []

    def as_image(match: re.Match[str]) -> str:
        # A custom template may have drawings of its own, whose labels stay as they are.
        chart = _CHART.match(match[0])
        drawing = _SHAPED_LABEL.sub("", match[2]) if chart else match[2]
        # PDF/A forbids the smoothing of pictures.
        drawing = drawing.replace("<image ", '<image image-rendering="crisp-edges" ')
        drawings.append(f'<svg xmlns="http://www.w3.org/2000/svg"{drawing}')
        image = f'<img{match[1] or ""} src="drawing:{len(drawings) - 1}">'
        if not chart or not (labels := _SHAPED_LABEL.findall(match[2])):
            return image
        spans = "".join(_over_drawing(label, float(chart[1]), float(chart[2])) for label in labels)
        return f'<div style="position:relative">{image}{spans}</div>'

    stylesheet = weasyprint.CSS(string=_FONT_FACES, font_config=fonts, url_fetcher=fetcher())
    # No font has a glyph for a control character, and PDF/A allows no character without one.
    html = printable(html)
    # As images, drawings skip the HTML parser and the stylesheet, which are slow.
    html = re.sub(r'<svg( class="\w+")?( viewBox.*?</svg>)', as_image, html)
    html = re.sub(r"<pre>((?:[^<]|</?bdi>)*)</pre>", _in_lines, html)
    return weasyprint.HTML(string=html, url_fetcher=fetcher(drawings)).render(
        font_config=fonts, stylesheets=[stylesheet]
    )


def render_pdf(html: str, attachment: str | None) -> bytes:
    document = lay_out(html)
    if attachment is not None:
        details = {"name": ATTACHMENT, "description": "regreport results", "relationship": "Data"}
        results = _engine()[0].Attachment(string=attachment, created=_NO_DATE, modified=_NO_DATE, **details)
        document.metadata.attachments = [results]
    identifier = hashlib.sha256(html.encode()).hexdigest()[:32].encode()
    return document.write_pdf(pdf_variant="pdf/a-3b", pdf_identifier=identifier)


def undrawable_characters(characters: str) -> str:
    """Return the characters that neither the report's fonts nor the system's can draw."""
    document = lay_out(f'<p style="font-family:{FAMILIES}">{escape(" ".join(characters))}')
    document.write_pdf()
    missing = {chr(code) for font in document.fonts.values() for code in font.missing}
    return "".join(sorted(missing))


def warm_up() -> None:
    render_pdf('<p style="font-family: Report">a <b>b</b> <i>c</i>', None)
