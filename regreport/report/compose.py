"""Which sections a report has, and in what order."""

from collections.abc import Callable, Iterable

from regreport.report import words
from regreport.report.blocks import Block, Group, Legacy, Medium, Page, Section
from regreport.report.sections.coefficient_table import coefficient_table, fit_statistics
from regreport.report.sections.main_tables import checks_at_a_glance, metrics, short_metrics
from regreport.report.sections.method import method
from regreport.report.sections.robustness import robustness
from regreport.report.sections.solvers import solvers
from regreport.report.sections.summary import lead_figure, summary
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
    "robustness": robustness,
    "solvers": solvers,
    "method": method,
}


def compose(results: Results) -> Page:
    sections = [
        Section(name, say(f"layout.section-{name}"), list(blocks(results))) for name, blocks in SECTIONS.items()
    ]
    glance = Group([lead_figure(results), checks_at_a_glance(results)], "glance")
    return Page(words.title(results), [*summary(results), glance], sections)


def compose_brief(results: Results, medium: Medium) -> list[Block]:
    """Page one and the main tables."""
    if medium in ("terminal", "notebook"):
        return [*summary(results), short_metrics(results)]
    tables = [coefficient_table(results), *fit_statistics(results)] if results["inference"] else []
    tables.append(metrics(results))
    if medium == "latex":
        return [*tables, checks_at_a_glance(results, say("tables.checks"))]
    return [*summary(results), checks_at_a_glance(results), *tables]
