"""Curves and products, where the linearity check fails."""

from regreport.checks.linearity import Bend
from regreport.verdict.examined import Examined, Revision
from regreport.verdict.overlap import repeating
from regreport.verdict.remedies import curve_revision
from regreport.verdict.rewriting import as_formula
from regreport.verdict.steps.row_sizes import is_whole
from regreport.verdict.steps.scale import can_be_logged, is_decisive, spans_magnitudes

# A curve through so few values says no more than their levels do, and may be of codes.
_MOST_LEVELS = 5
# In AIC: a logarithm is simpler to read, so it may fit this much worse than a curve.
_SIMPLICITY = 4.0
# Of the remaining variance.
_LARGE_SHARE = 0.2


def _bent(model: Examined) -> list[str]:
    finding = model.finding("linearity")
    bends = finding.evidence["bends"] if finding.failed else []
    return [bend["features"][0] for bend in bends if bend["shape"] != "interaction"]


def levels(model: Examined) -> Revision | None:
    study = model.study
    names = [name for name in _bent(model) if study.features[name].distinct <= _MOST_LEVELS and is_whole(study, name)]
    if not names:
        return None
    return Revision("codes", ["linearity"], {"categorical": (*model.spec.categorical, *names)}, names)


def magnitudes(model: Examined) -> Revision | None:
    """Under a link, a few vast values can hide what a feature that spans magnitudes does among the rest."""
    study, fit = model.study, model.fit
    if not fit or study.family.name == "gaussian" or model.facts.separation:
        return None
    names = [name for name in fit.strength if can_be_logged(study, name, 4) and spans_magnitudes(study, name)]
    if not names:
        return None
    in_logs = Revision("logs", ["linearity"], as_formula(model, logged=names), names)
    logged = model.after(in_logs)
    return in_logs if logged and logged.fit and is_decisive(fit.aic - logged.fit.aic, study.cases) else None


def logged_features(model: Examined) -> Revision | None:
    """For families whose scale is settled: a logarithm, where it does what a curve would."""
    study = model.study
    names = [name for name in _bent(model) if can_be_logged(study, name, 4) and name not in study.design.logged]
    if not names or study.family.name == "gaussian":
        return None
    bends = [bend for bend in model.finding("linearity").evidence["bends"] if bend["features"] in [[n] for n in names]]
    in_logs = Revision("logs", ["linearity"], as_formula(model, logged=names), names)
    logged, curved = model.after_each([in_logs, Revision("curve", [], as_formula(model, bends=bends))])
    if logged and logged.fit and curved and curved.fit and logged.fit.aic < curved.fit.aic + _SIMPLICITY:
        return in_logs
    return None


def curves(model: Examined) -> Revision | None:
    """Those that the rows can bear: a product of levels that never meet would leave nothing to say of either."""
    if not model.fit or not (called_for := _called_for(model)):
        return None
    repeats = repeating(model.fit)
    wanted = [bend for bend in called_for if repeats.keys().isdisjoint(bend["features"])]
    if wanted and _bears(model, everything := curve_revision(model, wanted)):
        return everything
    bends: list[Bend] = []
    for bend in wanted if len(wanted) > 1 else []:
        if _bears(model, curve_revision(model, [*bends, bend])):
            bends.append(bend)
    return curve_revision(model, bends) if bends else None


def _called_for(model: Examined) -> list[Bend]:
    """A dozen clusters cannot make even a large bend certain enough to fail the check, so there a caution will do."""
    finding = model.finding("linearity")
    bends: list[Bend] = finding.evidence["bends"] if finding.flagged else []
    if finding.failed:
        return bends
    return [bend for bend in bends if model.study.groups is not None and bend["share"] > _LARGE_SHARE]


def _bears(model: Examined, revision: Revision) -> bool:
    revised = model.after(revision)
    if not (revised and revised.fit and model.fit) or revised.facts.separation:
        return False
    return len(revised.fit.aliased) <= len(model.fit.aliased) and len(revised.fit.robust.blind) <= len(
        model.fit.robust.blind
    )
