"""HTML to PDF/A-3 through WeasyPrint, with the results attached and nothing fetched."""

import datetime
import hashlib
import io
import platform
import sys
from contextlib import redirect_stdout
from functools import cache
from typing import Any

from regreport.errors import OutputError
from regreport.report.fonts import face_path

ATTACHMENT = "results.json"
# PDF/A wants a date on an attachment; a fixed one keeps reruns identical.
_NO_DATE = datetime.datetime(2000, 1, 1, tzinfo=datetime.UTC)
_FONT_FACES = """
@font-face { font-family: "Report"; src: url(face:regular) }
@font-face { font-family: "Report"; src: url(face:bold); font-weight: bold }
@font-face { font-family: "Report"; src: url(face:italic); font-style: italic }
@font-face { font-family: "Report Fallback"; src: url(face:fallback) }
"""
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
def _engine() -> tuple[Any, Any, Any, Any]:
    try:
        with redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError as error:
        raise PangoMissingError(f"The PDF needs the Pango library. Install it with: {pango_command()}") from error
    from weasyprint.text.fonts import FontConfiguration
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    class OwnFontsOnly(URLFetcher):
        def fetch(self, url: str, headers: Any = None) -> Any:
            if url.startswith("face:"):
                return URLFetcherResponse(url, face_path(url.removeprefix("face:")).read_bytes())
            return super().fetch(url, headers)

    fetcher, fonts = OwnFontsOnly(allowed_protocols={"data"}), FontConfiguration()
    return weasyprint, fetcher, fonts, weasyprint.CSS(string=_FONT_FACES, font_config=fonts, url_fetcher=fetcher)


def lay_out(html: str) -> Any:
    weasyprint, fetcher, fonts, faces = _engine()
    return weasyprint.HTML(string=html, url_fetcher=fetcher).render(font_config=fonts, stylesheets=[faces])


def render_pdf(html: str, attachment: str | None) -> bytes:
    document = lay_out(html)
    if attachment is not None:
        details = {"name": ATTACHMENT, "description": "regreport results", "relationship": "Data"}
        results = _engine()[0].Attachment(string=attachment, created=_NO_DATE, modified=_NO_DATE, **details)
        document.metadata.attachments = [results]
    return document.write_pdf(pdf_variant="pdf/a-3b", pdf_identifier=hashlib.sha256(html.encode()).digest()[:16].hex().encode())


def warm_up() -> None:
    render_pdf('<p style="font-family: Report">a <b>b</b> <i>c</i>', None)
