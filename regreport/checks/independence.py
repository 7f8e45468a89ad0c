"""Residuals that follow each other in time, or that cluster by a repeated identifier."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from regreport.checks.bands import equal_bands
from regreport.checks.finding import Finding, Status, graded, on_residuals, worst
from regreport.data.personal import is_personal
from regreport.data.roles import CLUSTER_REASONS, has_id_name, has_time_name
from regreport.data.rows import Rows
from regreport.data.study import Study
from regreport.data.usable import row_hash
from regreport.inference.fit import Fit
from regreport.inference.hypotheses import f_test
from regreport.runtime.arrays import Indices, Vector

# Lag-1 correlation, and the factor by which clustering inflates a variance, for a caution and for a fail.
LAG_CORRELATIONS = (0.1, 0.3)
DESIGN_EFFECTS = (1.15, 1.3)
FEWEST_CLUSTERS = 20
_MOST_COLUMNS = 4
# Of time: long enough to be nearly independent, and enough to estimate a variance.
_STRETCHES = 30


def lag_correlation(values: Vector, series: Indices | None = None) -> float:
    """Of each value with the one before it, within a series."""
    centred = values - values.mean()
    products = centred[1:] * centred[:-1]
    if series is not None:
        products = products[series[1:] == series[:-1]]
    spread = float(centred @ centred) / len(values)
    return float(np.clip(products.sum() / (len(products) + 1) / spread, -1, 1)) if spread else 0.0


def in_order(study: Study, name: str) -> Indices:
    """The usable rows by group and then by a column, without those that lack it.

    Ties are broken by a hash of the row, never by the file's order, which may follow the target.
    """
    when = study.values_of(name)
    order = np.argsort(when, kind="stable")[: np.count_nonzero(~np.isnan(when))]
    if (np.diff(when[order]) == 0).any():
        features = sum(row_hash(each, study.values_of(each)) for each in sorted(study.features)[:5])
        scrambled = pd.util.hash_array(features + row_hash("", study.y.astype(float)))
        order = order[np.lexsort((scrambled[order], when[order]))]
    return order if study.groups is None else order[np.argsort(study.groups[order], kind="stable")]


def _counted_time(study: Study) -> list[str]:
    """A column such as `year`, if the file runs in its order with at most a year's months to each value."""
    for name, column in study.table.columns.items():
        if column.kind == "number" and has_time_name(name) and name not in (study.target.name, *study.settings.exclude):
            steps = np.diff(study.values_of(name))
            if (steps >= 0).all() and np.count_nonzero(steps) >= len(steps) / 12:
                return [name]
    return []


def _serial(fit: Fit) -> list[dict[str, Any]]:
    study, found = fit.study, []
    dates = [name for name in (*study.set_aside, *study.features) if study.table.columns[name].kind == "date"]
    dates = [name for name in dates if name not in study.settings.exclude and study.set_aside.get(name) != "constant"]
    names = [study.selection.time] if study.selection.time else dates[:_MOST_COLUMNS] or _counted_time(study)
    for name in names:
        order = in_order(study, name)
        residuals, series = fit.residuals[order], None if study.groups is None else study.groups[order]
        if len(order) >= 10:
            correlation = lag_correlation(residuals, series)
            pairs = len(order) - (1 if series is None else len(np.unique(series)))
            p_value = min(1.0, 2 * len(names) * float(special.ndtr(-abs(correlation) * np.sqrt(pairs))))
            status = graded(abs(correlation), *LAG_CORRELATIONS, p_value)
            found.append(
                {"kind": "serial", "column": name, "correlation": correlation, "p_value": p_value, "status": status}
            )
    return found


def _identifiers(study: Study) -> list[str]:
    columns = study.table.columns
    names = [name for name, reason in study.set_aside.items() if reason in CLUSTER_REASONS]
    others = [name for name, reason in study.set_aside.items() if reason == "not selected"]
    names += [name for name in others if has_id_name(name) or is_personal(columns[name])]
    return [name for name in names if len(columns[name].levels) < study.table.n_rows][:_MOST_COLUMNS]


def _clustered(fit: Fit, names: list[str]) -> list[dict[str, Any]]:
    """One-way analysis of variance of the residuals."""
    found = []
    for name in names:
        codes = pd.factorize(fit.study.values_of(name))[0]
        residuals, codes = fit.residuals[codes >= 0], codes[codes >= 0]
        sizes, n = np.bincount(codes), len(codes)
        if len(sizes) < 2 or n - len(sizes) < 10:
            continue
        means = np.bincount(codes, residuals) / sizes
        between = sizes @ (means - residuals.mean()) ** 2 / (len(sizes) - 1)
        within = max(np.square(residuals - means[codes]).sum() / (n - len(sizes)), 1e-12 * between)
        typical = (n - sizes @ sizes / n) / (len(sizes) - 1)
        correlation = float((between - within) / (between + (typical - 1) * within))
        inflation = 1 + (float(sizes @ sizes) / n - 1) * correlation
        p_value = min(1.0, len(names) * f_test(between / within, len(sizes) - 1, n - len(sizes)).p_value)
        status = graded(inflation if correlation >= 0.01 else 0, *DESIGN_EFFECTS, p_value)
        evidence = {"clusters": len(sizes), "correlation": correlation, "inflation": inflation, "p_value": p_value}
        found.append({"kind": "clustered", "column": name, **evidence, "status": status})
    return found


@on_residuals
def check_independence(fit: Fit) -> Finding:
    study = fit.study
    found = _serial(fit) + (_clustered(fit, _identifiers(study)) if study.groups is None else [])
    flagged = [each for each in found if each["status"] != Status.PASS]
    evidence: dict[str, Any] = {
        "patterns": sorted(flagged, key=lambda each: (each["status"] != Status.FAIL, each["p_value"])) or found
    }
    if study.groups is not None:
        # Cluster errors allow for any dependence within a group, given enough groups.
        evidence["clusters"] = clusters = fit.robust.clusters
        if (clusters or 0) < FEWEST_CLUSTERS:
            return Finding(Status.CAUTION, "few_clusters", [study.settings.group or ""], evidence=evidence)
        return Finding(Status.PASS, "clustered_errors", evidence=evidence)
    if not found:
        return Finding(Status.SKIPPED, "no_order")
    status = worst(*(each["status"] for each in found))
    reason = evidence["patterns"][0]["kind"] if flagged else None
    return Finding(status, reason, [each["column"] for each in flagged], evidence=evidence)


def dependent_units(fit: Fit, rows: Rows) -> Indices | None:
    """Labels under which these rows' residuals hang together, so that other checks do not count them twice."""
    study = fit.study
    if study.groups is not None:
        return rows.unit
    for pattern in _serial(fit) + _clustered(fit, _identifiers(study)):
        if pattern["status"] != Status.PASS:
            values = np.nan_to_num(study.values_of(pattern["column"], rows.index), nan=-1)
            if pattern["kind"] == "clustered":
                return values
            return equal_bands(values, _STRETCHES)
    return None
