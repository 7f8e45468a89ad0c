"""The sections of a report, and their order."""

from collections.abc import Callable, Iterable

from regreport.report.blocks import Block, Group, Medium, Page, Section
from regreport.report.phrases import words
from regreport.report.sections.additive import additive
from regreport.report.sections.coefficient_table import plain_tables, reported_tables
from regreport.report.sections.coefficients import coefficients
from regreport.report.sections.data import data
from regreport.report.sections.diagnostics import diagnostics
from regreport.report.sections.effect import effect_section, effect_tables
from regreport.report.sections.fitting import fitting
from regreport.report.sections.further import further
from regreport.report.sections.glance import checks_at_a_glance, lead_figure
from regreport.report.sections.main_tables import metrics, short_metrics
from regreport.report.sections.method import method
from regreport.report.sections.models import models
from regreport.report.sections.robustness import robustness
from regreport.report.sections.solvers import solvers
from regreport.report.sections.specifications.table import specification_tables
from regreport.report.sections.summary import summary
from regreport.report.sections.table_one import tables_one
from regreport.report.text import say
from regreport.results.records import Results
from regreport.results.views import against_controls, as_compared, as_reported

Composer = Callable[[Results], Iterable[Block]]


def _of_predictions(section: Composer) -> Composer:
    return lambda results: section(as_compared(results))


# Each composer is given the stored results, which describe the plain model.
SECTIONS: dict[str, Composer] = {
    "data": data,
    "effect": effect_section,
    "coefficients": coefficients,
    "models": models,
    "additive": _of_predictions(additive),
    "fitting": _of_predictions(fitting),
    "further": _of_predictions(further),
    "diagnostics": diagnostics,
    "robustness": robustness,
    "solvers": _of_predictions(solvers),
    "method": method,
}


def compose(results: Results) -> Page:
    results = against_controls(results)
    sections = [
        Section(name, say(f"layout.section-{name}"), list(blocks(results))) for name, blocks in SECTIONS.items()
    ]
    glance = Group([lead_figure(results), checks_at_a_glance(results)], "glance")
    return Page(words.title(results), [*summary(results), glance], sections)


def compose_brief(results: Results, medium: Medium) -> list[Block]:
    """Return the blocks of the short form: page one and the main tables."""
    results = against_controls(results)
    compared = as_compared(results)
    if medium in ("terminal", "notebook"):
        # Prediction scores for survival times would be of no use, and page one says so.
        return [
            *summary(results),
            *specification_tables(results),
            *([] if words.is_survival(results) else [short_metrics(compared)]),
        ]
    tables = [
        *tables_one(as_reported(results)),
        *effect_tables(results),
        *specification_tables(results),
        *reported_tables(results),
        *plain_tables(results),
        metrics(compared),
    ]
    if medium == "latex":
        return [*tables, checks_at_a_glance(results, say("tables.checks"))]
    return [*summary(results), checks_at_a_glance(results), *tables]
