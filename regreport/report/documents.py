"""What a report and a comparison of reports share: one set of templates behind every format."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from markupsafe import Markup

from regreport.report.abridging import abridged
from regreport.report.charts.chart import FULL, Chart
from regreport.report.fonts import cjk_characters, cjk_font_face
from regreport.report.latex import to_latex
from regreport.report.markdown import to_markdown
from regreport.report.renderer import Renderer
from regreport.report.templating import render
from regreport.report.writers.pdf import PangoMissingError
from regreport.runtime.outputs import write_whole
from regreport.runtime.progress import announce
from regreport.runtime.threads import in_background

RESULTS_OPENING = '<script type="application/json" id="regreport-results">'
Figures = Mapping[str, Sequence[Chart]]


class Document:
    """Subclasses name their templates, and give the data, the context and the charts."""

    page_template: str
    brief_template: str
    # Whether the HTML and the PDF carry the data.
    carries_data = False
    custom_templates: str | None = None

    def __init__(self, data: dict[str, Any], renderer: Renderer | None = None) -> None:
        self.data, self.renderer = data, renderer or Renderer()

    def context(self) -> dict[str, Any]:
        raise NotImplementedError

    def figures(self) -> Figures:
        raise NotImplementedError

    def users_texts(self) -> Iterable[str]:
        """The names, levels and titles that may be too long to set whole."""
        raise NotImplementedError

    def _render(self, template: str, medium: str, figures: Mapping[str, Any]) -> str:
        numbering = {"figure_number": count(1).__next__, "table_number": count(1).__next__}
        context = {**self.context(), **numbering, "medium": medium, "figures": figures}
        return abridged(render(template, context, self.custom_templates), self.users_texts())

    def fragment(self, medium: str) -> str:
        """The short form without figures, for "terminal", "notebook", "markdown" or "latex"."""
        return self._render(self.brief_template, medium, {})

    @cached_property
    def json(self) -> str:
        return json.dumps(self.data, indent=1, ensure_ascii=False, allow_nan=False) + "\n"

    @cached_property
    def page(self) -> str:
        announce("Drawing")
        figures = {name: charts for name, charts in self.figures().items() if charts}
        drawn = in_background(self.renderer.draw, [chart for charts in figures.values() for chart in charts])
        # The text is set meanwhile, around slots that users' escaped text cannot imitate.
        slots = (Markup(f"<svg-slot {number}>") for number in count())
        panels = {
            name: [{"svg": next(slots), "share": chart.width / FULL, "chart": chart} for chart in charts]
            for name, charts in figures.items()
        }
        text = self._render(self.page_template, "page", panels)
        drawings = drawn.result()
        page = re.sub(r"<svg-slot (\d+)>", lambda slot: drawings[int(slot[1])], text)
        if characters := cjk_characters(page):
            page = page.replace("</head>", f"<style>{cjk_font_face(characters)}</style></head>", 1)
        return page

    def html(self) -> str:
        if not self.carries_data:
            return self.page
        # Escaped, so that no text in the data can end the element.
        compact = json.dumps(self.data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
        before, closing, after = self.page.rpartition("</body>")
        return f"{before or after}{RESULTS_OPENING}{compact}</script>{closing}{after if closing else ''}"

    def content(self, suffix: str) -> bytes:
        if suffix == ".pdf":
            page = self.page
            announce("Laying out the PDF")
            return self.renderer.pdf(page, self.json if self.carries_data else None)
        writers = {
            ".html": self.html,
            ".json": lambda: self.json,
            ".md": lambda: to_markdown(self.fragment("markdown")),
            ".tex": lambda: to_latex(self.fragment("latex")),
        }
        return writers[suffix]().encode()


def save(document: Document, paths: Sequence[Path], more: Mapping[Path, bytes] | None = None) -> None:
    """Without Pango, all but the PDF is written before the error is raised."""
    contents, failure = dict(more or {}), None
    for path in paths:
        try:
            contents[path] = document.content(path.suffix.lower())
        except PangoMissingError as error:
            failure = error
    write_whole(contents)
    if failure:
        written = f"\nWrote {', '.join(map(str, contents))}." if contents else ""
        raise PangoMissingError(f"{failure}{written}") from failure
