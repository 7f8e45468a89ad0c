"""Which sections a report has, and in what order."""

from collections.abc import Callable, Iterable

from regreport.report import words
from regreport.report.blocks import Block, Group, Medium, Page, Section
from regreport.report.sections.coefficient_table import coefficient_table, fit_statistics
from regreport.report.sections.coefficients import coefficients
from regreport.report.sections.data import data
from regreport.report.sections.diagnostics import diagnostics
from regreport.report.sections.fitting import fitting
from regreport.report.sections.further import further
from regreport.report.sections.main_tables import checks_at_a_glance, metrics, short_metrics
from regreport.report.sections.method import method
from regreport.report.sections.models import models
from regreport.report.sections.robustness import robustness
from regreport.report.sections.solvers import solvers
from regreport.report.sections.summary import lead_figure, summary
from regreport.report.text import say
from regreport.results.records import Results

SECTIONS: dict[str, Callable[[Results], Iterable[Block]]] = {
    "data": data,
    "coefficients": coefficients,
    "models": models,
    "fitting": fitting,
    "further": further,
    "diagnostics": diagnostics,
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
