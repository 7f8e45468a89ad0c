"""The Python face of regreport."""

import copy
import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from regreport.pipeline import run
from regreport.prediction.predict import PredictiveModel
from regreport.prediction.refit import refit
from regreport.prediction.saved.file import model_bytes
from regreport.reading.read import Source
from regreport.results.build import results_of
from regreport.results.records import Inference, Reported, Results
from regreport.results.state import AnalysisState
from regreport.runtime.collector import collecting_seldom
from regreport.runtime.outputs import MODEL_SUFFIXES, check_output, report_paths, write_whole
from regreport.runtime.threads import reproducible
from regreport.spec.names import find_name
from regreport.spec.settings import Settings


def analyze(data: Source, target: str | None = None, **options: Any) -> "Analysis":
    """Analyse a file, a folder of files or a DataFrame. Nothing is drawn until the analysis is saved.

    Every command-line option is the keyword of the same name; see `regreport.spec.settings.Settings`.
    Bad input raises `InputError`.
    """
    settings = Settings.of({"target": target, **options})
    check_templates(settings)
    with collecting_seldom():
        state = run(data, settings)
    return Analysis(state, inputs=[] if isinstance(data, pd.DataFrame) else [Path(data).resolve()])


def check_templates(settings: Settings) -> None:
    """Before the analysis, which may be long."""
    if settings.templates:
        from regreport.report.writers.overrides import checked_templates

        checked_templates(settings.templates)


class Analysis:
    def __init__(self, state: AnalysisState, inputs: Sequence[Path]) -> None:
        self.state, self._inputs = state, inputs
        self._fitted: dict[str, PredictiveModel] = {}

    @cached_property
    def results(self) -> Results:
        """Shared with the reports; `to_dict` gives a copy to change."""
        with reproducible():
            return results_of(self.state)

    def to_dict(self) -> Results:
        return copy.deepcopy(self.results)

    @collecting_seldom()
    def save(self, *paths: str | os.PathLike[str]) -> None:
        """Write reports; each suffix (.html, .pdf, .docx, .json, .md, .tex) picks the format."""
        from regreport.report.renderer import Renderer

        targets = report_paths(paths, self._inputs)
        with Renderer.for_outputs(targets, early=False) as renderer:
            # Only now, so that the renderer's process loads its libraries meanwhile.
            from regreport.report.documents import save, warn_of
            from regreport.report.report import Report

            warn_of(save(Report(self.state, self.results, renderer), targets))

    @property
    def coefficients(self) -> pd.DataFrame:
        """Of the plain model: one row per term; empty where nothing is estimable."""
        return _coefficients(self.results["inference"])

    @property
    def reported(self) -> "ReportedModel":
        return ReportedModel(self.results["reported"])

    @property
    def effects(self) -> pd.DataFrame:
        """One row per contrast of `effect`, on the linear predictor's scale, with the crude one beside it."""
        rows = []
        for effect in self.results["effects"]:
            crude = {(each["start"], each["end"], each["given"], each["of_class"]): each for each in effect["crude"]}
            for each in effect["contrasts"]:
                twin: Mapping[str, Any] = crude.get((each["start"], each["end"], each["given"], each["of_class"]), {})
                unadjusted = {f"crude_{key}": twin.get(key, np.nan) for key in ("estimate", "low", "high", "p_value")}
                about = {"scale": effect["scale"], "errors": effect["errors"]}
                rows.append({"feature": effect["feature"], **each, **unadjusted, **about})
        return pd.DataFrame(rows) if rows else pd.DataFrame(columns=["feature", "estimate", "low", "high", "p_value"])

    @property
    def specifications(self) -> pd.DataFrame:
        """The coefficients of several formulas: one row for each `model`, numbered from 1, and term."""
        rows = [
            {"model": number, "formula": each["formula"], **coefficient}
            for number, each in enumerate(self.results["specifications"], 1)
            for coefficient in (each["inference"]["coefficients"] if each["inference"] else ())
        ]
        return _frame(rows) if rows else pd.DataFrame(columns=["model", "formula", "term", "estimate"])

    @property
    def models(self) -> pd.DataFrame:
        """One row per model, with metrics named like `cv_rmse`."""
        rows = [
            {
                "name": model["name"],
                "recommended": model["name"] == self.results["recommended"],
                **{
                    f"{part}_{key}": value
                    for part in ("train", "cv", "test")
                    for key, value in (model[part] or {}).items()
                },
                "params": dict(model["params"]),
                "unavailable": model["unavailable"],
            }
            for model in self.results["models"]
        ]
        return _frame(rows)

    @property
    def checks(self) -> pd.DataFrame:
        return pd.DataFrame(copy.deepcopy(self.results["checks"]))

    @property
    def observations(self) -> pd.DataFrame:
        """By source row. Where `fitted` is a rate, a share or the last class's probability, `residual` is Pearson's."""
        fit, study = self.state.plain.pooled, self.state.plain.study
        if fit is None:
            return pd.DataFrame(columns=["row", "fitted", "residual", "leverage", "cooks_distance"])
        misfit = fit.linear_misfit()
        columns = {
            "row": study.positions + 1,
            "fitted": fit.fitted,
            "residual": fit.residuals if misfit is None else misfit,
            "leverage": fit.leverage,
            "cooks_distance": fit.cooks,
        }
        if (studentized := fit.studentized(np.arange(fit.n))) is not None:
            columns["studentized_residual"] = np.full(fit.n, np.nan) if fit.exact else studentized
        return pd.DataFrame(columns).iloc[study.table_rows].reset_index(drop=True)

    def predict(self, new_rows: Source, model: str | None = None, **options: Any) -> pd.DataFrame:
        """The new rows with `prediction`, `lower` and `upper` (for classes, `p[<class>]`), `extrapolation` and `note`.

        With an exposure or trials, the numbers are counts for each row's own, beside a `rate`; with failures, they are
        shares. The options, such as `level` and `sheet`, are those of `regreport predict`.
        """
        return self.fitted_model(model).predict(new_rows, **options)

    def save_model(self, path: str | os.PathLike[str], model: str | None = None) -> None:
        """Write the model that `predict` uses, as JSON for `load_model` and `regreport predict`."""
        check_output(Path(path), MODEL_SUFFIXES, self._inputs)
        write_whole({Path(path): model_bytes(self.fitted_model(model))})

    def fitted_model(self, model: str | None = None) -> PredictiveModel:
        """The model of that name, or of `use`, or else the recommended one, refitted on all usable rows."""
        comparison = self.state.comparison
        name = find_name(model or comparison.used, comparison.scored, "fitted model")
        if name not in self._fitted:
            with reproducible():
                self._fitted[name] = refit(self.state.compared, comparison, name)
        return self._fitted[name]

    def _brief(self, medium: Literal["notebook", "terminal"]) -> str:
        from regreport.report.report import Report

        return Report(self.state, self.results).brief(medium)

    def _repr_html_(self) -> str:
        return self._brief("notebook")

    def __str__(self) -> str:
        return self._brief("terminal")

    def __repr__(self) -> str:
        study, recommended = self.state.plain.study, self.state.comparison.recommended
        return f"<Analysis of {study.target.name!r}: {len(study.table_rows):,} rows, recommends {recommended}>"


class ReportedModel:
    """The model that page one describes. `analyze(data, **settings)` fits it as the plain one."""

    def __init__(self, reported: Reported) -> None:
        own = copy.deepcopy(reported)
        self.family, self.settings, self.decisions = own["family"], own["settings"], own["decisions"]
        self.assumptions = own["assumptions"]
        self.coefficients, self.checks = _coefficients(own["inference"]), pd.DataFrame(own["checks"])


def _coefficients(inference: Inference | None) -> pd.DataFrame:
    if inference is None:
        return pd.DataFrame(columns=["term", "estimate", "std_error", "p_value"])
    return _frame(inference["coefficients"])


def _frame(rows: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
    """JSON's nulls become NaN, also in a column that has nothing else."""
    frame = pd.DataFrame(rows)
    empty = [name for name in frame if name != "unavailable" and frame[name].isna().all()]
    return frame.astype(dict.fromkeys(empty, float))
