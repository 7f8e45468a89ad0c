"""The results JSON. results.schema.json describes it, and every later release must open it."""

import hashlib
import math
import platform
from collections.abc import Mapping
from dataclasses import asdict
from importlib import metadata
from typing import Any

import numpy as np

import regreport
from regreport.data.study import Study
from regreport.families.gaussian import OLSFit
from regreport.families.logit import LogisticFit
from regreport.inference.fit import Fit
from regreport.inference.hypotheses import NORMAL_DF, Test
from regreport.pipeline import Workings
from regreport.prediction.metrics import area_under_curve, metric_interval
from regreport.results.schema import SCHEMA_VERSION, Results

_LIBRARIES = ("numpy", "scipy", "pandas", "statsmodels", "scikit-learn", "matplotlib", "weasyprint")


def results_of(workings: Workings) -> Results:
    study, verdict = workings.study, workings.verdict
    checks = [{"id": name, **asdict(finding)} for name, finding in workings.findings.items()]
    diagnostics = _diagnostics(workings)
    cited = [row["row"] for row in (diagnostics or {}).get("top_cooks", [])]
    cited += [row for finding in workings.findings.values() for row in finding.rows]
    return _plain(
        {
            "schema_version": SCHEMA_VERSION,
            "task": study.task,
            "data": _data(workings, cited),
            "settings": study.settings.recorded(),
            "split": {
                "kind": study.split.kind,
                "train_rows": study.split.n_train,
                "test_rows": study.split.n_test,
                "folds": len(study.split.folds),
                "unsupported": study.split.unsupported,
            },
            "inference": _inference(workings, workings.fit) if workings.fit else None,
            "diagnostics": diagnostics,
            "models": [_model(workings, name) for name in workings.comparison.models],
            "recommended": workings.comparison.recommended,
            "claims": [{"feature": c.feature, **asdict(c.shape), "caveats": c.caveats} for c in verdict.claims],
            "claims_read_after": [remedy.kind for remedy in verdict.read_after],
            "withheld": [{"feature": name, "reason": reason} for name, reason in verdict.withheld.items()],
            "checks": checks,
            "remedies": _remedies(workings),
            "versions": _versions(workings),
            "custom_templates": study.settings.templates is not None,
        }
    )


def _plain(value: Any) -> Any:
    """Strict JSON values: a number that does not exist is null."""
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return [_plain(item) for item in value]
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return value + 0.0 if math.isfinite(value) else None
    return str(value) if isinstance(value, str) else value


def _versions(workings: Workings) -> dict[str, str]:
    versions = {"regreport": regreport.__version__, "python": platform.python_version()}
    versions |= {name: metadata.version(name) for name in _LIBRARIES}
    if "xgboost" in workings.comparison.scored:
        import xgboost

        versions["xgboost"] = xgboost.__version__
    return versions


def _data(workings: Workings, cited_rows: list[int]) -> Results:
    study, table, settings = workings.study, workings.study.table, workings.study.settings
    roles = {settings.weights: "weights", settings.group: "group", study.selection.time: "time"}
    roles |= {name: "categorical" if feature.is_category else "numeric" for name, feature in study.features.items()}
    roles[study.target.name] = "target"
    columns = [
        {
            "name": name,
            "role": roles.get(name, "excluded"),
            "reason": None if name in roles else study.set_aside[name],
            "missing": column.missing,
            "unit": column.unit if name in roles else None,
            "label": column.label,
        }
        for name, column in table.columns.items()
    ]
    # Notes on other columns could quote values of identifiers or free text.
    quotable = {name for name, role in roles.items() if role != "group"}
    notes = [note for column in table.columns.values() for note in column.notes if column.name in roles]
    notes += [note for name, why in study.set_aside.items() if why == "constant" for note in table.columns[name].notes]
    notes = [note for note in (*table.notes, *notes) if "codes" not in note or note["column"] in quotable]
    return {
        "file": table.file,
        "sha256": table.sha256.result() if table.sha256 else None,
        "table_sha256": workings.table_sha256.result(),
        "unordered_hash": workings.table.unordered_digest(),
        "rows_read": table.n_rows + table.totals,
        "rows_used": len(study),
        "scored_sha256": _scored_digest(study),
        "dropped": study.dropped,
        "target": study.target.name,
        "target_scale": study.scale.name if study.scale else None,
        "classes": study.classes or None,
        "columns": columns,
        "notes": notes,
        "places": {row: table.places.of(row - 1) for row in sorted(set(cited_rows))},
    }


def _scored_digest(study: Study) -> str:
    """Equal for two analyses whose scores are of the same target values and weights, in the same folds."""
    digest = hashlib.sha256(study.split.block.astype("<i2").data)
    for values in (study.values_of(study.target.name), study.weights):
        if values is not None:
            # Single precision forgives rounding, but has no room for extreme units.
            fits = 1e-30 < np.abs(values).max() < 1e38
            digest.update(values.astype("<f4" if fits else "<f8").data)
    return digest.hexdigest()


def _test(test: Test, **df: Any) -> Results | None:
    return {"statistic": test.statistic, **df, "p_value": test.p_value} if np.isfinite(test.statistic) else None


def _coefficients(fit: Fit) -> list[Results]:
    table, rows = fit.table, []
    for position, estimate in enumerate(table.estimate):
        block, column = divmod(position, len(fit.design))
        classical, robust = (
            {key: values[position] for key, values in vars(e).items()} for e in (table.classical, table.robust)
        )
        if fit.exact:
            classical["statistic"] = classical["p_value"] = None
            robust = dict.fromkeys(robust)
        row = {"class": fit.study.classes[block + 1]} if fit.blocks > 1 else {}
        row |= {"term": fit.design.labels[column], "estimate": estimate}
        row |= {key: classical[key] for key in ("std_error", "statistic", "p_value")}
        row |= {"ci_low": classical["low"], "ci_high": classical["high"]}
        row |= {"robust_std_error": robust["std_error"], "robust_p_value": robust["p_value"]}
        row |= {"robust_ci_low": robust["low"], "robust_ci_high": robust["high"]}
        rows.append(row | ({"std_error_hc3": robust["std_error"]} if fit.robust.kind == "hc3" else {}))
    return rows


def _inference(workings: Workings, fit: Fit) -> Results:
    study = workings.study
    assert workings.diagnostics
    categories = {name: feature for name, feature in study.features.items() if feature.is_category}
    used = set(study.design.atoms)
    shared = {
        "coefficients": _coefficients(fit),
        "robust_kind": fit.robust.kind,
        "robust_df": None if fit.robust.df == NORMAL_DF else fit.robust.df,
        "clusters": fit.robust.clusters,
        "hac_lags": fit.robust.lags,
        "aliased": fit.aliased,
        "reference_levels": {
            name: feature.column.text_of(feature.atoms[0].level or 0)
            for name, feature in categories.items()
            if feature.atoms[0] not in used
        },
        "rows": fit.n,
        "df_residual": fit.n - len(fit.coef),
        "log_likelihood": fit.log_likelihood,
        "aic": fit.aic,
        "bic": fit.bic,
        "anova_type2": [
            {
                "feature": name,
                "statistic": test.statistic * (test.df if study.classes else 1),
                "df": test.df,
                "p_value": test.p_value,
            }
            for name, test in workings.diagnostics.anova.items()
        ],
        "ranking": list(fit.strength),
    }
    if isinstance(fit, OLSFit):
        return {**shared, **fit.statistics}
    assert isinstance(fit, LogisticFit) and workings.marginal_effects
    marginal = workings.marginal_effects
    effects = zip(
        marginal.terms,
        marginal.classes,
        marginal.effects.estimate,
        *vars(marginal.effects.classical).values(),
        strict=True,
    )
    keys = ("term", "class", "estimate", "std_error", "statistic", "p_value", "ci_low", "ci_high")
    return {
        **shared,
        **fit.statistics,
        "auc": area_under_curve(fit.chances, study.y).value,
        "marginal_effects": [dict(zip(keys, effect, strict=True)) for effect in effects],
    }


def _diagnostics(workings: Workings) -> Results | None:
    fit, found = workings.fit, workings.diagnostics
    if fit is None or found is None:
        return None
    top = found.top_cooks
    studentized = fit.studentized(top) if isinstance(fit, OLSFit) else np.full(len(top), np.nan)
    return {
        "vif": [{"feature": name, **asdict(each)} for name, each in found.vif.items()],
        "breusch_pagan": _test(found.breusch_pagan, df=found.breusch_pagan.df),
        "reset": _test(found.reset, df1=found.reset.df, df2=fit.n - len(fit.coef) - found.reset.df),
        "durbin_watson": found.durbin_watson,
        "shapiro": _test(found.shapiro),
        "top_cooks": [
            {
                "row": workings.study.row_number(position),
                "cooks_distance": fit.cooks[position],
                "leverage": fit.leverage[position],
                "studentized_residual": residual,
            }
            for position, residual in zip(top, studentized, strict=True)
        ],
    }


def _model(workings: Workings, name: str) -> Results:
    comparison, level = workings.comparison, workings.study.settings.level
    model, metrics = comparison.models[name], comparison.metrics.get(name, {})
    held_out = [part for part in ("cv", "test") if part in metrics]
    gaps = {part: comparison.gap(name, comparison.recommended, part) for part in held_out}
    return {
        "name": name,
        "params": model.params,
        "unavailable": model.reason,
        **{
            part: {k: e.value for k, e in metrics[part].items()} if part in metrics else None
            for part in ("train", "cv", "test")
        },
        "intervals": {part: {k: metric_interval(k, e, level) for k, e in metrics[part].items()} for part in held_out},
        "gap_to_recommended": {
            part: {"estimate": gap.value, "interval": gap.interval(level)} for part, gap in gaps.items()
        },
        "coefficients": model.coefficients,
        "importance": workings.importance.get(name),
        "tuned_on_rows": model.tuned_on,
        "fitted_on_rows": model.fitted_on,
    }


def _remedies(workings: Workings) -> list[Results]:
    verdict, found = workings.verdict, []
    for remedy in verdict.remedies:
        entry: Results = {
            "kind": remedy.kind,
            "checks": remedy.checks,
            "subjects": remedy.subjects,
            "settings": remedy.change,
            "refit": None,
        }
        for column, trial in enumerate(verdict.trials, 1):
            if trial.remedy is remedy:
                entry["refit"] = {
                    "rows": trial.rows,
                    "statuses": trial.statuses,
                    "error_before": trial.error_before,
                    "error_after": trial.error_after,
                    "holds": {
                        name: cells[column].holds for name, cells in verdict.cells.items() if cells[column].change
                    },
                }
        found.append(entry)
    return found
