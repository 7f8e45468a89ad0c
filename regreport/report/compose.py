"""Which sections a report has, and in what order."""

from collections.abc import Callable, Iterable

from regreport.report import words
from regreport.report.blocks import Block, Legacy, Medium, Page, Section
from regreport.report.sections.solvers import solvers
from regreport.report.text import say
from regreport.results.records import Results


def _legacy(name: str) -> Callable[[Results], Iterable[Block]]:
    return lambda results: [Legacy(f'{{% include "{name}.html.j2" %}}')]


SECTIONS: dict[str, Callable[[Results], Iterable[Block]]] = {
    "data": _legacy("data"),
    "coefficients": _legacy("coefficients"),
    "models": _legacy("models"),
    "fitting": _legacy("fitting"),
    "further": _legacy("further"),
    "diagnostics": _legacy("diagnostics"),
    # Sections about the analysis itself.
    "robustness": _legacy("robustness"),
    "solvers": solvers,
    "method": _legacy("method"),
}


def compose(results: Results) -> Page:
    sections = [
        Section(name, say(f"layout.section-{name}"), list(blocks(results))) for name, blocks in SECTIONS.items()
    ]
    return Page(words.title(results), list(_legacy("summary")(results)), sections)


def compose_brief(results: Results, medium: Medium) -> list[Block]:
    """Page one and the main tables."""
    return list(_legacy("brief")(results))
