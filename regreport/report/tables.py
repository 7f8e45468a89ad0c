"""Numbers that only the report's tables need."""

from typing import Any

import numpy as np
from markupsafe import Markup

from regreport.data.study import Study
from regreport.data.terms import Feature
from regreport.families.gaussian import OLSFit
from regreport.families.logit import LogisticFit
from regreport.inference.effects import natural_step
from regreport.inference.fit import Fit
from regreport.pipeline import Workings
from regreport.runtime.arrays import Vector
from regreport.spec.scales import SCALES, Scale

FOR_TEMPLATES = (
    "confusion",
    "digits",
    "flat_coefficients",
    "largest_terms",
    "profile",
    "scale_of",
    "standardised",
    "step_of",
    "zeros",
)
_BARS = 20


def profile(workings: Workings, feature: Feature) -> dict[str, Any]:
    """A column's median or commonest level, and its distribution as a small drawing."""
    if feature.counts is not None and feature.codes is not None:
        commonest = int(feature.counts.argmax())
        heights = feature.counts if len(feature.counts) <= _BARS else np.sort(feature.counts)[::-1][:_BARS]
        level, share = (
            feature.column.text_of(feature.codes[commonest]),
            feature.counts[commonest] / feature.counts.sum(),
        )
        return {"commonest": level, "share": share, "bars": _bars(heights, gap=0.2)}
    values = workings.study.values_of(feature.name, workings.study.subsample.index)
    position = (values - feature.low) / (feature.high - feature.low or 1)
    count = min(_BARS, max(feature.distinct, 2) if feature.distinct < _BARS else max(6, len(values) // 8))
    return {
        "median": float(np.median(values)),
        "bars": _bars(np.bincount(np.minimum(position * count + 1e-9, count - 1).astype(int), minlength=count), 0.1),
    }


def _bars(counts: Vector, gap: float) -> Markup:
    width = 60 / len(counts)
    heights = np.where(counts > 0, np.maximum(10 * counts / counts.max(), 0.5), 0)
    path = "".join(f"M{i * width:.1f} 10v-{h:.1f}h{width * (1 - gap):.1f}V10z" for i, h in enumerate(heights) if h)
    bars = f'<path fill="#5b8db3" d="{path}"></path>'
    return Markup(f'<svg class="bars" viewBox="0 0 60 10" aria-hidden="true">{bars}</svg>')


def standard_scales(fit: Fit) -> Vector:
    """What turns each fitted coefficient into SDs of the target (log odds, for classes) per SD of the term."""
    if isinstance(fit, LogisticFit):
        return np.tile(fit.column_sds, fit.blocks)
    assert isinstance(fit, OLSFit)
    return np.linalg.norm(fit.R[fit.design.intercept :], axis=0) / np.sqrt(fit.tss)


def standardised(fit: Fit) -> Vector:
    return fit.coef * standard_scales(fit)


def confusion(workings: Workings, model: str) -> list[list[int]]:
    """Actual classes by predicted ones, on the rows that page one quotes."""
    kept, count = workings.comparison.kept[workings.comparison.quoted_part], len(workings.study.classes)
    predicted = kept.predicted[workings.comparison.scored.index(model)].argmax(0)
    return np.bincount(workings.study.y[kept.index] * count + predicted, minlength=count**2).reshape(count, -1).tolist()


def largest_terms(workings: Workings, names: list[str], most: int) -> list[str]:
    """The terms with the largest standardised coefficients in any of these penalized models, in their own order."""
    details = [workings.comparison.models[name].details for name in names]
    sizes = np.max([np.abs(each.path[:, each.chosen]) for each in details], axis=0)
    return [details[0].terms[position] for position in np.sort(np.argsort(-sizes, kind="stable")[:most])]


def flat_coefficients(model: dict[str, Any]) -> dict[str, float]:
    """With several classes, named `term (class)`."""
    given = model["coefficients"] or {}
    if not any(isinstance(value, dict) for value in given.values()):
        return given
    return {f"{term} ({name})": value for name, terms in given.items() for term, value in terms.items()}


def zeros(details: Any) -> int:
    return int((details.path[:, details.chosen] == 0).sum())


def digits(coefficient: dict[str, Any]) -> int:
    """Three significant digits, or more where the standard error is smaller than the third."""
    estimate, error = abs(coefficient["estimate"]), coefficient["std_error"]
    return int(np.clip(np.floor(np.log10(estimate)) - np.floor(np.log10(error)) + 2, 3, 8)) if estimate and error else 3


def scale_of(name: str) -> Scale:
    return SCALES[name]


def step_of(study: Study, term: str) -> float:
    """A round amount of a numeric feature to quote an effect for; 1 for any other term."""
    feature = study.features.get(term)
    return natural_step(feature) if feature and not feature.is_category else 1.0
