"""The report on one analysis."""

import copy
from collections.abc import Iterable
from typing import Any

from regreport.pipeline import Workings, reproducible
from regreport.prediction.intervals import is_exact
from regreport.prediction.scoring import smearing_sample
from regreport.report import tables
from regreport.report.abridging import texts_in
from regreport.report.blocks import Block, Medium, Page
from regreport.report.charts.plots import all_figures
from regreport.report.charts.plots.source import ChartSource
from regreport.report.compose import compose, compose_brief
from regreport.report.documents import Document, Figures
from regreport.report.renderer import Renderer
from regreport.results.records import Results


class Report(Document):
    """What is said of the file comes from `results` alone, so that `verify` can set a stored report's."""

    carries_data = True

    def __init__(self, workings: Workings, results: Results, renderer: Renderer | None = None) -> None:
        super().__init__(results, results, renderer)
        self.source = ChartSource(workings, {column["name"]: column for column in results["data"]["columns"]})
        self.custom_templates = workings.study.settings.templates

    def compose(self) -> Page:
        return compose(self.data)

    def compose_brief(self, medium: Medium) -> list[Block]:
        return compose_brief(self.data, medium)

    def context(self) -> dict[str, Any]:
        workings, results = self.source.workings, self.data
        if self.custom_templates:
            # A template can change what it is given.
            results = copy.deepcopy(results)
        comparison = workings.comparison
        return {
            "results": results,
            "workings": workings,
            "study": workings.study,
            "fit": workings.fit,
            "comparison": comparison,
            "verdict": workings.verdict,
            "canvas": self.source,
            "columns": self.source.columns,
            "models": {model["name"]: model for model in results["models"]},
            "checks": {check["id"]: check for check in results["checks"]},
            "exact_intervals": is_exact(workings, comparison.recommended),
            "smeared_rows": len(smearing_sample(workings.study)) if workings.study.scale else 0,
            "tables": {name: getattr(tables, name) for name in tables.FOR_TEMPLATES},
        }

    def users_texts(self) -> Iterable[str]:
        study = self.source.study
        levels = (level for feature in study.features.values() for level in feature.column.level_names)
        return [*levels, *texts_in([self.data["data"], self.data["settings"]])]

    def figures(self) -> Figures:
        with reproducible():
            return all_figures(self.source)
