"""The report on one analysis."""

import copy
from collections.abc import Iterable
from typing import Any

from regreport.intervals import is_exact
from regreport.models.scoring import smearing_sample
from regreport.pipeline import Outcome, reproducible
from regreport.report import tables
from regreport.report.abridging import texts_in
from regreport.report.documents import Document, Figures
from regreport.report.figures import all_figures
from regreport.report.figures.canvas import Canvas
from regreport.report.studio import Studio
from regreport.schema import Results


class Report(Document):
    """What is said of the file comes from `results` alone, so that `verify` can set a stored report's."""

    page_template = "report.html.j2"
    brief_template = "brief.html.j2"
    carries_data = True

    def __init__(self, outcome: Outcome, results: Results, studio: Studio | None = None) -> None:
        super().__init__(results, studio)
        self.canvas = Canvas(outcome, {column["name"]: column for column in results["data"]["columns"]})
        self.custom_templates = outcome.study.settings.templates

    def context(self) -> dict[str, Any]:
        outcome, results = self.canvas.outcome, self.data
        if self.custom_templates:
            # A template can change what it is given.
            results = copy.deepcopy(results)
        comparison = outcome.comparison
        return {
            "results": results,
            "outcome": outcome,
            "study": outcome.study,
            "fit": outcome.fit,
            "comparison": comparison,
            "verdict": outcome.verdict,
            "canvas": self.canvas,
            "columns": self.canvas.columns,
            "models": {model["name"]: model for model in results["models"]},
            "checks": {check["id"]: check for check in results["checks"]},
            "exact_intervals": is_exact(outcome, comparison.recommended),
            "smeared_rows": len(smearing_sample(outcome.study)) if outcome.study.scale else 0,
            "tables": {name: getattr(tables, name) for name in tables.FOR_TEMPLATES},
        }

    def users_texts(self) -> Iterable[str]:
        study = self.canvas.study
        levels = (level for feature in study.features.values() for level in feature.column.level_names)
        return [*levels, *texts_in([self.data["data"], self.data["settings"]])]

    def figures(self) -> Figures:
        with reproducible():
            return all_figures(self.canvas)
