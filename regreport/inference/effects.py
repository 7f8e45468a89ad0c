"""What a fit says about moving one feature, with the others as they were observed."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from regreport.arrays import Matrix, Vector
from regreport.data.rows import Rows
from regreport.data.terms import Feature
from regreport.inference.fit import Contrasts, Fit
from regreport.inference.logistic import LogisticFit
from regreport.solvers.logistic import probabilities

Setting = Mapping[str, float]

AVERAGED_ROWS = 5000
_MOST_MARGINAL_EFFECTS = 40


def partners(fit: Fit, name: str) -> list[str]:
    """The features that share a term with this one, strongest first."""
    shared = {other for column in fit.design.columns_of[name] for other in fit.design.terms[column].variables}
    return [other for other in fit.strength if other in shared and other != name]


def is_straight(fit: Fit, name: str) -> bool:
    terms = [fit.design.terms[column] for column in fit.design.columns_of[name]]
    own = [(atom, power) for term in terms for atom, power in term.factors if name in atom.variables]
    return all(power == 1 and atom.expression is None for atom, power in own)


def mean_design(fit: Fit, settings: Sequence[Setting], whole: bool = False) -> Matrix:
    """For each setting, the average design row with those features set to it."""
    rows = fit.study.glimpse
    names = settings[0].keys()
    # Without interactions the other features cancel from any difference, so one row will do.
    is_shared = whole or any(set(partners(fit, name)) - names for name in names)
    rows = rows.thinned(1000, 0) if is_shared else rows[:1]
    return np.array([fit.design.matrix(rows.with_values(setting)).mean(0) for setting in settings])


def differences(fit: Fit, pairs: Sequence[tuple[Setting, Setting]]) -> Contrasts:
    """The fitted change from each first setting to its second; class by class where there are several."""
    means = mean_design(fit, [setting for pair in pairs for setting in pair])
    return fit.contrasts(fit.in_blocks(means[1::2] - means[::2]))


def round_to(value: float, step: float) -> float:
    return round(value, -math.floor(math.log10(step)))


def natural_step(feature: Feature) -> float:
    """A round amount of a feature: one unit where that is a sensible size, else a power of ten near its spread."""
    if feature.distinct == 2:
        return feature.high - feature.low
    return 1.0 if 0.4 <= feature.sd < 25 or not feature.sd else 10.0 ** math.floor(math.log10(feature.sd * 1.5))


def landmarks(fit: Fit, name: str, shares: Sequence[float] = (0.1, 0.5, 0.9)) -> list[float]:
    """Round values near a numeric feature's quantiles, or the ends of a lumpy one."""
    feature = fit.study.features[name]
    quantiles = np.quantile(fit.study.glimpse.column(name), shares, method="nearest")
    if not (spread := float(np.ptp(quantiles))):
        return [feature.low, feature.high]

    def rounded(value: float) -> float:
        """As coarsely as keeps it among the feature's values, where a logarithm is still defined."""
        near = (round_to(value, spread / 10**digits) for digits in range(1, 6))
        return next((each for each in near if feature.low <= each <= feature.high), value)

    return sorted(set(map(rounded, quantiles.tolist())))


@dataclass(frozen=True)
class MarginalEffects:
    """One entry per term and class (only the event, of two): the change in probability per unit or level."""

    terms: list[str]
    classes: list[str]
    effects: Contrasts


def marginal_effects(fit: LogisticFit) -> MarginalEffects:
    study = fit.study
    rows = study.glimpse.thinned(AVERAGED_ROWS, study.settings.seed)
    shown = slice(int(fit.blocks == 1), None)
    moves: dict[str, tuple[Rows, Rows, float]] = {}
    for name in fit.strength:
        feature = study.features[name]
        if feature.is_category:
            base = rows.with_values({name: feature.atoms[0].level})
            for atom in feature.atoms[1 : 1 + _MOST_MARGINAL_EFFECTS - len(moves)]:
                moves[atom.label] = base, rows.with_values({name: atom.level}), 1.0
        else:
            nudge = 1e-5 * (feature.sd or 1)
            below, above = (rows.with_values({name: rows.column(name) + sign * nudge}) for sign in (-1, 1))
            moves[name] = below, above, 2 * nudge
        if len(moves) >= _MOST_MARGINAL_EFFECTS:
            break

    terms, estimates, gradients = [], [], []
    for label, (before, after, distance) in moves.items():
        (old, old_gradient), (new, new_gradient) = _mean_chances(fit, before), _mean_chances(fit, after)
        terms += [label] * len(new[shown])
        estimates.append((new - old)[shown] / distance)
        gradients.append((new_gradient - old_gradient)[shown] / distance)
    effects = fit.contrasts(np.vstack(gradients), np.concatenate(estimates))
    return MarginalEffects(terms, list(study.classes[shown]) * len(moves), effects)


def _mean_chances(fit: LogisticFit, rows: Rows) -> tuple[Vector, Matrix]:
    """Each class's mean probability, and its gradient in the coefficients."""
    Z = fit.design.matrix(rows)
    rows.designs.clear()
    # A nudge can step outside a function's domain, as below sqrt(0).
    Z = Z[np.isfinite(Z).all(1)]
    chances = probabilities(fit.scores(Z))
    own = np.eye(len(chances))[:, 1:, None]
    gradient = [((chance * (own[k] - chances[1:])) @ Z).ravel() for k, chance in enumerate(chances)]
    return chances.mean(1), np.array(gradient) / len(Z)
