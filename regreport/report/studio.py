"""Shares the drawing of charts and the laying out of pages among processes."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, Self

from regreport.report.helper import Helper
from regreport.threads import WORKERS

if TYPE_CHECKING:
    from regreport.report.chart import Chart

_DRAWING, _PDF = "regreport.report.drawing", "regreport.report.pdf"


def _here(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


def _draw(chart: "Chart", number: int) -> str:
    from regreport.report.drawing import draw

    return draw(chart, number)


class Studio:
    """Without helpers, everything happens in this process."""

    def __init__(self, printer: Helper | None = None, drawer: Helper | None = None) -> None:
        self._helpers = [helper for helper in (printer, drawer) if helper]
        self._print = printer.call if printer else _here
        self._drawers = [drawer.call if drawer else _here] + ([printer.call] if printer else [])

    @classmethod
    def for_outputs(cls, paths: Sequence[Path], early: bool) -> Self:
        """`early` means that an analysis is still to run, during which helpers can load their libraries."""
        suffixes = {path.suffix.lower() for path in paths}
        if WORKERS == 1 or not suffixes & {".html", ".pdf"} or "weasyprint" in sys.modules:
            return cls()
        printer = Helper([_DRAWING, _PDF] if ".pdf" in suffixes else [_DRAWING])
        return cls(printer, Helper([_DRAWING]) if early else None)

    def draw(self, charts: Sequence["Chart"]) -> list[str]:
        idle: SimpleQueue[Callable[..., Any]] = SimpleQueue()
        for drawer in self._drawers:
            idle.put(drawer)

        def by_next_idle(number: int) -> str:
            drawer = idle.get()
            try:
                return drawer(_draw, charts[number], number)
            finally:
                idle.put(drawer)

        pool = ThreadPoolExecutor(len(self._drawers))
        try:
            return list(pool.map(by_next_idle, range(len(charts))))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def pdf(self, html: str, attachment: str | None) -> bytes:
        from regreport.report.pdf import render_pdf

        return self._print(render_pdf, html, attachment)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for helper in self._helpers:
            helper.close()
