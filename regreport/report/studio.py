"""Decides which process draws the charts and lays out the pages, so that slow imports overlap other work."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from regreport.report.chart import Chart
from regreport.report.helper import Helper
from regreport.report.pdf import render_pdf
from regreport.runtime.threads import WORKERS

_DRAWING, _PDF = "regreport.report.drawing", "regreport.report.pdf"


def _draw_all(charts: Sequence[Chart]) -> list[str]:
    from regreport.report.drawing import draw

    return [draw(chart, number) for number, chart in enumerate(charts)]


class Studio:
    """Without a helper, everything happens in this process."""

    def __init__(self, preload: Sequence[str] = ()) -> None:
        self._helper, self._helper_draws = Helper(preload) if preload else None, _DRAWING in preload

    @classmethod
    def for_outputs(cls, paths: Sequence[Path], early: bool) -> Self:
        """`early` means that an analysis is still to run, during which the helper can load matplotlib too."""
        suffixes = {path.suffix.lower() for path in paths}
        if WORKERS == 1 or "weasyprint" in sys.modules:
            return cls()
        return cls([_DRAWING] * (early and bool(suffixes & {".html", ".pdf"})) + [_PDF] * (".pdf" in suffixes))

    def draw(self, charts: Sequence[Chart]) -> list[str]:
        return self._helper.call(_draw_all, charts) if self._helper and self._helper_draws else _draw_all(charts)

    def pdf(self, html: str, attachment: str | None) -> bytes:
        return self._helper.call(render_pdf, html, attachment) if self._helper else render_pdf(html, attachment)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._helper:
            self._helper.close()
