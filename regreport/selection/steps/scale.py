"""Log transforms of the target and the features. Likelihoods are compared on the target's own scale."""

import math

import numpy as np

from regreport.checks import finding_of
from regreport.checks.added_terms import working_fits_of
from regreport.checks.finding import CAUTION_P
from regreport.data.rows import Rows
from regreport.data.study import Study
from regreport.data.vocabulary import OCCASION
from regreport.fitting.families import is_least_squares
from regreport.fitting.model import FittedModel
from regreport.runtime.arrays import Matrix, Vector
from regreport.selection.rewriting import as_formula
from regreport.solvers.descriptive import skewness
from regreport.solvers.least_squares import least_squares
from regreport.solvers.summary import Summary
from regreport.spec.revision import Revision

# Another family or scale must gain this much in twice the log likelihood: in total, and per row.
DECISIVE, _WORTHWHILE = 12.0, 0.03
# Under a log or a logit, a skewed feature's logarithm needs only this gain to be preferred.
_PREFERRED = 5.0
# A feature's maximum must be this many times its minimum to be logged, and to span orders of magnitude.
_LEAST_RATIO, _MAGNITUDES = 1.3, 50
_FEW_FEATURES = 3
# A log target may multiply the squared error on the original scale by this much, after this share of rows is trimmed.
_DISTORTION, _TRIMMED = 1.5, 0.01
_MOST_LOGGED = 12
_MOST_TERMS = 600
REMEDIED_CHECKS = ["constant_variance", "normality", "linearity"]


def is_decisive(gain: float, rows: float) -> bool:
    return gain > max(DECISIVE, _WORTHWHILE * rows)


def logarithms(model: FittedModel) -> Revision | None:
    study, fit = model.study, model.fit
    if not fit or fit.exact or not is_least_squares(study) or len(study.design) > _MOST_TERMS:
        return None
    names = [name for name in fit.strength if _can_be_logged(study, name)][:_MOST_LOGGED]
    is_open = study.target.low > 0 and study.target.high > 2 * study.target.low and study.target.distinct >= 10
    if not (is_open or names) or fit.df_residual < 6:
        return None
    trial = _Trial(study, names, [name for name in fit.strength if study.features[name].distinct > 2][:_MOST_LOGGED])
    gain = trial.gain_of_target() if is_open and not finding_of(model, "censoring").flagged else 0.0
    # Among a few rows, a curve can chase the largest, and hide how much better the logarithm is.
    is_vast = is_open and study.target.high > _MAGNITUDES * study.target.low and skewness(study.subsample.y) > 1
    logs_target = is_decisive(gain, trial.n) or (is_vast and gain > max(_PREFERRED, _WORTHWHILE * trial.n))
    logs_target = logs_target and not trial.log_distorts(trial.logged_features(True))
    logged = trial.logged_features(logs_target)
    if not logs_target and not logged:
        return None
    change = as_formula(model, scale="log" if logs_target else None, logged=logged)
    subjects = [study.target.name, *logged] if logs_target else logged
    return Revision("logs", [*REMEDIED_CHECKS, "influence"] if logs_target else ["linearity"], change, subjects)


def logged_amounts(model: FittedModel) -> Revision | None:
    """Propose logs of skewed features in a model of counts or odds, where a few large values would set the slope."""
    study, fit = model.study, model.fit
    if not fit or fit.exact or fit.blocks > 1 or is_least_squares(study):
        return None
    names = [name for name in fit.strength if _can_be_logged(study, name) and _is_skewed(study, name)]
    if not names or len(study.design) > _MOST_TERMS:
        return None
    (working,) = working_fits_of(fit, study.subsample)
    added = {name: working.addition(_log_of(study, name, working.rows)[None], False) for name in names[:_MOST_LOGGED]}
    if not (logged := [name for name, each in added.items() if each and each.p_value < CAUTION_P]):
        return None
    revision = Revision("logs", ["linearity"], as_formula(model, logged=logged), logged)
    tried = model.after(revision)
    return revision if tried and tried.fit and tried.fit.gain_over(fit) > _PREFERRED else None


def _can_be_logged(study: Study, name: str) -> bool:
    """Return whether ratios of a feature make sense. A year, a period's number or a rating has no natural zero."""
    feature = study.features[name]
    is_amount = feature.column.kind == "number" and feature.distinct >= 6 and not feature.is_year
    is_period = OCCASION.are_all_of(name) and feature.high - feature.low < 2 * feature.distinct
    is_position = feature.distinct < 15 and feature.high - feature.low == feature.distinct - 1
    has_ratios = 0 < _LEAST_RATIO * feature.low < feature.high or (feature.low <= 0 and _spans_magnitudes(study, name))
    return name not in study.design.logged and is_amount and not is_period and not is_position and has_ratios


def _log_of(study: Study, name: str, rows: Rows) -> Vector:
    return getattr(np, study.features[name].logarithm)(rows.column(name))


def _is_skewed(study: Study, name: str) -> bool:
    return bool(skewness(study.subsample.column(name)) > 1)


def _spans_magnitudes(study: Study, name: str) -> bool:
    """Return whether a feature is skewed and spans magnitudes. With zeros, count from 1, where log1p nears log."""
    feature = study.features[name]
    return feature.high > _MAGNITUDES * (feature.low if feature.low > 0 else 1) and _is_skewed(study, name)


class _Trial:
    """Least squares on the subsample, for the target or its logarithm, on any choice of columns."""

    def __init__(self, study: Study, loggable: list[str], strongest: list[str]) -> None:
        rows, self._study, self._loggable = study.subsample, study, loggable
        Z, self.n = study.design.matrix(rows), len(rows)
        numbers = [name for name in strongest if not study.features[name].is_category]
        logs = [_centred(_log_of(study, name, rows)) for name in loggable]
        # With few rows, curves would fit the noise.
        allows_curves = self.n > 3 * (Z.shape[1] + len(logs) + len(numbers))
        squares = [_centred(rows.column(name)) ** 2 for name in numbers] if allows_curves else []
        log_y = np.log(rows.y) if study.target.low > 0 else rows.y
        columns = np.column_stack([Z, *logs, *squares, rows.y - study.y_center])
        self._factor: Matrix = Summary.of(columns, log_y, rows.weight).factor
        self._values = columns
        self._width, self._jacobian = Z.shape[1], float(log_y.sum())
        self._allows_curves = allows_curves

    def _deviance(self, columns: list[int], logs_target: bool) -> float:
        """Return minus twice the log likelihood of the untransformed target, up to a constant."""
        rss = least_squares(Summary(self._factor[:, [*columns, -1 if logs_target else -2]], self.n)).rss
        return self.n * math.log(max(rss, 1e-300)) + (2 * self._jacobian if logs_target else 0)

    def _columns(self, logged: list[str]) -> list[int]:
        own = {self._study.design.columns_of[name][0]: self._width + self._loggable.index(name) for name in logged}
        return [own.get(column, column) for column in range(self._width)]

    def log_distorts(self, logged: list[str]) -> bool:
        """Return whether the log model's means are far worse, as when features add and only errors multiply."""
        raw, in_logs = (
            self._values[:, columns] @ least_squares(Summary(self._factor[:, [*columns, target]], self.n)).coef()
            for columns, target in ((self._columns([]), -2), (self._columns(logged), -1))
        )
        y, grown = (
            self._values[:, -1] + self._study.y_center,
            np.exp(np.minimum(in_logs, np.log(self._study.target.high))),
        )
        errors = [
            np.sort(np.square(y - means)) for means in (raw + self._study.y_center, grown * y.sum() / grown.sum())
        ]
        kept = math.ceil((1 - _TRIMMED) * self.n)
        # If no row were trimmed, the largest error alone would decide.
        return kept < self.n and bool(errors[1][:kept].sum() > _DISTORTION * errors[0][:kept].sum())

    def gain_of_target(self) -> float:
        """Return the deviance saved by a log target. Given enough rows, allow curves, lest one pass for a scale."""
        if self._allows_curves:
            everything = list(range(self._factor.shape[1] - 2))
            return self._deviance(everything, False) - self._deviance(everything, True)
        raw, in_logs = (self._deviance(self._columns(self.logged_features(each)), each) for each in (False, True))
        return raw - in_logs

    def logged_features(self, logs_target: bool) -> list[str]:
        """Choose the features to log by forward selection, for as long as one gains enough."""
        logged: list[str] = []
        while True:
            now = self._deviance(self._columns(logged), logs_target)
            margins = {
                name: now
                - self._deviance(self._columns([*logged, name]), logs_target)
                - self._needed(name, logs_target, logged)
                for name in self._loggable
                if name not in logged
            }
            if not margins or max(margins.values()) <= 0:
                return [name for name in self._study.features if name in logged]
            logged.append(max(margins, key=margins.__getitem__))

    def _needed(self, name: str, logs_target: bool, logged: list[str]) -> float:
        feature = self._study.features[name]
        if not logs_target:
            is_wide = feature.high > 4 * feature.low
            return max(DECISIVE, _WORTHWHILE * self.n) if is_wide else math.inf
        # A power law in a few measurements reads best with all of them in logs.
        completes_a_law = bool(logged) and len(self._study.features) <= _FEW_FEATURES
        if feature.low > 0 and _spans_magnitudes(self._study, name):
            # Choosing the better of two nearly equal fits would now and then produce a false finding.
            return -_PREFERRED
        if completes_a_law:
            return 0.0
        is_skewed = skewness(self._study.subsample.column(name)) > 0.5
        return max(_PREFERRED if is_skewed else DECISIVE, _WORTHWHILE / 3 * self.n)


def _centred(values: Vector) -> Vector:
    return (values - values.mean()) / (values.std() or 1)
