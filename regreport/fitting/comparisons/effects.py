"""What a fit says about moving one feature, with the others as they were observed."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from regreport.data.chunks import over_batches
from regreport.data.design import Design, Factors
from regreport.data.rows import Rows
from regreport.data.study import Study
from regreport.data.terms import Feature
from regreport.data.vocabulary import CONTROL
from regreport.fitting.estimates import Contrasts, Estimates
from regreport.fitting.fit import Fit
from regreport.runtime.arrays import Matrix, Vector
from regreport.spec.names import number_text

Setting = Mapping[str, float]
_DOUBLES = 2.5


def partners(fit: Estimates, name: str) -> list[str]:
    """Return the features that share a term with this one, strongest first."""
    shared = {other for column in fit.design.columns_of[name] for other in fit.design.terms[column].variables}
    return [other for other in fit.strength if other in shared and other != name]


def moderators(fit: Estimates, name: str) -> list[str]:
    """Return the partners whose interaction with a feature is significant by both kinds of standard error."""
    columns, others = fit.design.columns_of, partners(fit, name)
    threshold = (1 - fit.level) / max(len(others), 1)
    tests = {other: fit.tests(sorted(set(columns[name]) & set(columns[other]))) for other in others}
    return [other for other in others if all(test.p_value < threshold for test in tests[other])]


def is_straight(fit: Estimates, name: str) -> bool:
    terms = [fit.design.terms[column] for column in fit.design.columns_of[name]]
    own = [(atom, power) for term in terms for atom, power in term.factors if name in atom.variables]
    return all(power == 1 and (not atom.expression or atom.expression.node.is_linear) for atom, power in own)


def is_logged(fit: Estimates, name: str) -> bool:
    """Return whether a feature enters the model by its logarithm alone."""
    terms = [fit.design.terms[column] for column in fit.design.columns_of[name]]
    own = {(atom.family, power) for term in terms for atom, power in term.factors if name in atom.variables}
    return own <= {(f"{log}({name})", 1) for log in ("log", "log2", "log10")}


def pile_of(fit: Fit, name: str) -> float | None:
    """Return a feature's lowest value, if that is zero, or its highest, where that value has a term of its own."""
    feature = fit.study.features[name]
    families = {atom.family for column in fit.design.columns_of[name] for atom, _ in fit.design.terms[column].factors}
    if f"sign({name})" in families and feature.low == 0:
        return 0.0
    return feature.high if f"sign({number_text(feature.high)} - {name})" in families else None


def proportional_step(feature: Feature) -> float:
    """Return 2 for a doubling, or 1.1 where the range is so narrow that a doubling would extrapolate."""
    return 2.0 if feature.high >= _DOUBLES * feature.low else 1.1


def mean_design(fit: Fit, settings: Sequence[Setting], whole: bool = False) -> Matrix:
    """Return, for each setting, the design averaged over all rows with its features set to its values.

    Terms without those features cancel from any difference, so they are left at zero unless `whole`.
    """
    design, names = fit.design, list(settings[0])
    touched = {column for name in names for column in design.columns_of.get(name, ())}
    columns = list(range(len(design))) if whole else sorted(touched)
    # A term is the product of factors that the setting fixes and of factors that vary over the rows.
    fixed: list[Factors] = []
    varying: list[Factors] = []
    for column in columns:
        factors = design.terms[column].factors
        fixed.append(tuple(factor for factor in factors if set(factor[0].variables) <= set(names)))
        varying.append(tuple(factor for factor in factors if factor not in fixed[-1]))
    at = fit.study.take(np.zeros(len(settings), int), only=names)
    at = at.with_values({name: [setting[name] for setting in settings] for name in names})
    products, places = design.products(fixed)
    means = np.zeros((len(settings), len(design)))
    means[:, columns] = products.matrix(at)[:, places] * [_row_means(fit, varying, each) for each in settings]
    return means


def _row_means(fit: Fit, products: Sequence[Factors], setting: Setting) -> Vector:
    """Return each product's mean over all rows. The setting matters only inside an expression such as a / b."""
    names = list(dict.fromkeys(name for factors in products for atom, _ in factors for name in atom.variables))
    held = {name: value for name, value in setting.items() if name in names}
    key = (tuple(products), tuple(held.items()))
    if not names:
        return np.ones(len(products))
    if key not in fit.row_means:
        design, places = fit.design.products(products)
        sums = np.sum(list(over_batches(fit.study, partial(_total, design, held), len(design), only=names)), axis=0)
        fit.row_means[key] = sums[places] / fit.study.cases
    return fit.row_means[key]


def _total(design: Design, held: Setting, rows: Rows) -> Vector:
    rows = rows.with_values(held) if held else rows
    return design.matrix(rows).sum(0) if rows.frequency is None else rows.frequency @ design.matrix(rows)


def differences(fit: Fit, pairs: Sequence[tuple[Setting, Setting]]) -> Contrasts:
    """Return the fitted change from each pair's first setting to its second, class by class if there are several."""
    means = mean_design(fit, [setting for pair in pairs for setting in pair])
    return fit.contrasts(fit.in_blocks(means[1::2] - means[::2]))


def round_to(value: float, step: float) -> float:
    return round(value, -math.floor(math.log10(step)))


def natural_step(feature: Feature) -> float:
    """Return a round step in a feature: one unit where that is a sensible size, else a power of ten near its SD."""
    if feature.distinct == 2:
        return feature.high - feature.low
    return 1.0 if 0.4 <= feature.sd < 25 or not feature.sd else 10.0 ** math.floor(math.log10(feature.sd * 1.5))


def landmarks(fit: Fit, name: str, shares: tuple[float, ...] = (0.1, 0.5, 0.9)) -> list[float]:
    """Return round values near a numeric feature's quantiles, or its extremes if those quantiles coincide."""
    feature = fit.study.features[name]
    quantiles = fit.study.quantiles(name, shares)
    if not (spread := float(np.ptp(quantiles))):
        return [feature.low, feature.high]

    def rounded(value: float) -> float:
        """Round as coarsely as stays within the feature's range, where a logarithm is still defined."""
        near = (round_to(value, spread / 10**digits) for digits in range(1, 6))
        return next((each for each in near if feature.low <= each <= feature.high), value)

    return sorted(set(map(rounded, quantiles)))


def levels_of(feature: Feature) -> list[str]:
    """Return the level names of a category, or of a numeric feature with two values."""
    if feature.codes is not None:
        return [feature.column.text_of(code) for code in feature.codes]
    return [level_text(feature, value) for value in (feature.low, feature.high)]


def control_first(study: Study, name: str) -> list[str]:
    """Return the levels with a control, such as a placebo or "before", first, unless the user chose a reference."""
    levels = levels_of(study.features[name])
    controls = [] if name in study.selection.references else [level for level in levels if CONTROL.are_all_of(level)]
    return sorted(levels, key=lambda level: level not in controls) if len(controls) == 1 else levels


def level_text(feature: Feature, value: float) -> str:
    return number_text(value) if feature.column.kind == "number" else feature.column.text_of(value)
