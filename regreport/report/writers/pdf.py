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

from regreport.report.command_lines import command_lines
from regreport.report.direction import isolated, with_bdi_elements
from regreport.report.fonts import FACES, FAMILIES, face_path
from regreport.report.writers.tildes import with_tildes_marked
from regreport.runtime.errors import OutputError, printable

ATTACHMENT = "results.json"
# PDF/A wants a date on an attachment; a fixed one keeps reruns identical.
_NO_DATE = datetime.datetime(2000, 1, 1, tzinfo=datetime.UTC)
_FONT_FACES = "".join(face.rule(f"face:{name}") for name, face in FACES.items())
# A custom template may have drawings of its own.
_CHART = re.compile(f'<svg viewBox="[^"]*" font-family="{FAMILIES}"')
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
        """Serves the report's own fonts and drawings, and otherwise only data: addresses."""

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
    """A browser copies a wrapped line as one. A PDF does not, so its lines must join themselves."""
    lines = "\n".join(command_lines(unescape(re.sub("</?bdi>", "", command[1]))))
    return f"<pre>{with_bdi_elements(with_tildes_marked(escape(isolated(lines))))}</pre>"


def lay_out(html: str, is_custom: bool = False) -> Any:
    """`is_custom` says that a user's templates made the page."""
    weasyprint, fetcher, font_configuration = _engine()
    from regreport.report.writers import pdf_cells
    from regreport.report.writers.pdf_charts import ChartImage
    from regreport.report.writers.pdf_lettering import Typesetters

    fonts = font_configuration()
    drawings: list[str] = []
    painted: dict[str, Any] = {}
    typesetters = Typesetters(fonts)

    def address_of(image: Any) -> str:
        painted[address := f"painted:{len(painted)}"] = image
        return address

    def as_image(match: re.Match[str]) -> str:
        if _CHART.match(match[0]):
            return f'<img src="{address_of(ChartImage(match[0], typesetters))}">'
        drawings.append(f'<svg xmlns="http://www.w3.org/2000/svg"{match[2]}')
        return f'<img{match[1] or ""} src="drawing:{len(drawings) - 1}">'

    stylesheet = weasyprint.CSS(string=_FONT_FACES + pdf_cells.STYLE, font_config=fonts, url_fetcher=fetcher())
    # No font has a glyph for a control character, and PDF/A allows no character without one.
    html = printable(html)
    if not is_custom:
        html = pdf_cells.with_cells_as_images(html, typesetters, address_of)
    # As images, drawings skip the HTML parser and the stylesheet, which are slow.
    html = re.sub(r'<svg( class="\w+")?( viewBox.*?</svg>)', as_image, html)
    html = re.sub(r"<pre>((?:[^<]|</?bdi>)*)</pre>", _in_lines, html)
    page = weasyprint.HTML(string=html, url_fetcher=fetcher(drawings))
    return page.render(font_config=fonts, stylesheets=[stylesheet], cache=painted)


def render_pdf(html: str, attachment: str | None, is_custom: bool = False) -> bytes:
    document = lay_out(html, is_custom)
    if attachment is not None:
        details = {"name": ATTACHMENT, "description": "regreport results", "relationship": "Data"}
        results = _engine()[0].Attachment(string=attachment, created=_NO_DATE, modified=_NO_DATE, **details)
        document.metadata.attachments = [results]
    identifier = hashlib.sha256(html.encode()).hexdigest()[:32].encode()
    return document.write_pdf(pdf_variant="pdf/a-3b", pdf_identifier=identifier)


def undrawable_characters(characters: str) -> str:
    """Those that neither the report's fonts nor this computer's have."""
    document = lay_out(f'<p style="font-family:{FAMILIES}">{escape(" ".join(characters))}')
    document.write_pdf()
    missing = {chr(code) for font in document.fonts.values() for code in font.missing}
    return "".join(sorted(missing))


def warm_up() -> None:
    render_pdf('<p style="font-family: Report">a <b>b</b> <i>c</i>', None)
