"""The step that keeps a few informative features when they are collinear or too many for the rows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from regreport.checks import stated_fit
from regreport.checks.finding import FAIL_P
from regreport.fitting.comparisons.groups import ABOUT_AS_WELL, AS_A_FLAG
from regreport.fitting.comparisons.overlap import LINKED, RELATED, Overlap
from regreport.fitting.comparisons.screen import Gain, Screen
from regreport.fitting.comparisons.significance import supported_groups
from regreport.fitting.comparisons.unadjusted import strongest_alone
from regreport.fitting.fit import Fit
from regreport.fitting.model import FittedModel
from regreport.selection.rewriting import without
from regreport.selection.steps.units import panel_keys
from regreport.spec.names import find_names
from regreport.spec.revision import Revision

# A feature is crowded if it keeps less of its variance than this given the others, which is a VIF past 5.
_MIN_TOLERANCE = 0.2
# A crowded feature stays if it alone adds this share of the target's variance.
_WORTH_CROWDING = 0.015
# This weight on marginal R² breaks near ties, since the feature that explains more alone is easier to read.
_ON_A_TIE = 0.05
# Useless features do harm if they cut a useful one's tolerance (1 / VIF) below this share of what it would be.
_HARMED = 0.5
# A feature with this tolerance given the selected ones does no harm, and stays unless the rows are too few.
_UNRELATED = 0.75
_CASES_PER_TERM, _MANY_FEATURES, _MANY_TERMS = 10, 6, 15
_MOST_KEPT = 25
# A feature needs this p-value to enter, with Bonferroni's correction, and to stay, without it.
_ENTRY_P = 0.15


@dataclass(eq=False)
class _Selection:
    screen: Screen
    kept: dict[str, Gain] = field(default_factory=dict)
    # These features add something, but too little for the collinearity that they cause.
    crowded_out: list[str] = field(default_factory=list)

    def add_best(self) -> bool:
        """Add the best feature by BIC among those that are significant or nearly so. Return whether there was one."""
        beside = self.screen.beside(_columns(self.kept))
        gains = {name: beside.gain(name) for name in self.screen.names if name not in self.kept}
        if eligible := [name for name, gain in gains.items() if gain.p_value * len(gains) < _ENTRY_P]:
            best = max(eligible, key=lambda name: round(gains[name].bic, 6))
            self.kept[best] = gains[best]
        return bool(eligible)

    def drop_weakest(self) -> bool:
        """Drop the weakest feature that others made needless or collinear. Return whether there was one."""
        screen, gains, crowded = self.screen, dict[str, Gain](), list[str]()
        for name, own in reversed(self.kept.items()):
            beside = screen.beside(_columns({other: gain for other, gain in self.kept.items() if other != name}))
            gains[name] = beside.gain(name)
            crowded += [name] if beside.tolerance(own) < _MIN_TOLERANCE else []
        spare = {
            name: gain
            for name, gain in gains.items()
            if gain.p_value > _ENTRY_P
            or (
                gain.share < _WORTH_CROWDING and any(abs(screen.correlation(name, each)) >= RELATED for each in crowded)
            )
        }
        if spare:
            worth = {name: round(gain.share + _ON_A_TIE * screen.alone[name].share, 9) for name, gain in spare.items()}
            # An amount can follow a flag, as sales do the holidays. It is seldom the other way round.
            is_firm = {
                name: screen.study.features[name].distinct == 2 and gain.p_value < FAIL_P
                for name, gain in spare.items()
            }
            weakest = min(spare, key=lambda name: (is_firm[name], worth[name]))
            del self.kept[weakest]
            self.crowded_out.append(weakest)
        return bool(spare)

    def prefer_plainer(self) -> None:
        """Replace each kept feature by a near substitute that is binary, or else explains more alone."""
        screen, features = self.screen, self.screen.study.features
        for name in list(self.kept):
            others = {other: gain for other, gain in self.kept.items() if other != name}
            rivals = [each for each in screen.names if each not in self.kept and self.leader_of(each) == name]
            beside = screen.beside(_columns(others)) if rivals else None
            gains = {each: beside.gain(each) for each in (name, *rivals)} if beside else {}
            able = [
                each
                for each, gain in gains.items()
                if gain.share >= (AS_A_FLAG if features[each].distinct == 2 else ABOUT_AS_WELL) * gains[name].share
            ]
            best = max(
                able, key=lambda each: (features[each].distinct == 2, round(screen.alone[each].bic, 9)), default=name
            )
            if best != name:
                self.kept = {**others, best: gains[best]}
                self.crowded_out.append(name)

    def leader_of(self, name: str) -> str | None:
        """Return the kept feature most correlated with this one, or None if none is close enough to share a finding."""
        closeness = {other: abs(self.screen.correlation(name, other)) for other in self.kept}
        closest = max(closeness, key=lambda other: round(closeness[other], 9))
        return closest if closeness[closest] >= (RELATED if name in self.crowded_out else LINKED) else None


def _columns(gains: Mapping[str, Gain]) -> list[int]:
    return [column for gain in gains.values() for column in gain.columns]


def redundant(model: FittedModel) -> Revision | None:
    study, fit = model.study, stated_fit(model)
    # A user who chose the features, or kept those that repeat others, wants them all.
    if not fit or fit.exact or model.spec.features or {"twins", "nested"} & {*study.settings.skip}:
        return None
    selection, overlap = _Selection(Screen(study)), Overlap(fit)
    is_overgrown, separating = _has_too_many_terms(fit), model.separation.features if model.separation else []
    if not (is_overgrown or separating or fit.aliased) and all(overlap.keeps(name) > _HARMED for name in fit.strength):
        return None
    while len(selection.kept) < _MOST_KEPT and selection.add_best():
        pass
    while selection.drop_weakest():
        pass
    if not selection.kept:
        return None

    selection.prefer_plainer()
    screen, kept = selection.screen, list(selection.kept)
    # Two features can matter only by their difference, which adding one at a time does not find.
    supported = [
        name for name in supported_groups(overlap) if name in screen.names and name not in selection.crowded_out
    ]
    kept += [name for name in supported if not selection.leader_of(name)]
    # The series of a panel stay, so that a price is compared within each product.
    kept += panel_keys(study)
    kept += find_names(model.sample.settings.categorical, study.table.columns)
    kept += [blank.implied_by for name, blank in study.selection.blanks.items() if name in kept and blank.implied_by]
    beside = screen.beside(_columns(selection.kept))
    dropped = [
        name
        for name in screen.names
        if name not in kept
        and (is_overgrown or name in separating or beside.tolerance(screen.alone[name]) < _UNRELATED)
    ]
    is_harmed = any(
        overlap.keeps(name) < _HARMED * overlap.keeps(name, dropped) for name in kept if name in fit.strength
    )
    if not dropped or not (
        is_overgrown or is_harmed or {*dropped} & {*separating, *selection.crowded_out} or fit.aliased
    ):
        return None
    leaders = {name: leader for name in dropped if (leader := selection.leader_of(name))}
    evidence: dict[str, Any] = {
        "leaders": leaders,
        "opposed": [name for name, leader in leaders.items() if screen.correlation(name, leader) < 0],
        "on_their_own": strongest_alone(overlap, screen, [name for name in dropped if name not in leaders])
        | strongest_alone(overlap, screen, leaders),
    }
    evidence["shares"] = {name: screen.alone[name].share for name in evidence["on_their_own"]}
    return Revision("redundant", ["collinearity", "sample_size"], without(model, dropped), dropped, evidence)


def _has_too_many_terms(fit: Fit) -> bool:
    """Return whether there are too few cases per term. For classes, only the cases of the rarest count."""
    study, terms = fit.study, len(fit.study.design)
    cases = study.response.rarest_count(study.y, study.frequency) if study.classes else study.cases
    return len(study.features) >= _MANY_FEATURES and terms >= _MANY_TERMS and cases < _CASES_PER_TERM * terms


def left_out(model: FittedModel) -> dict[str, Any]:
    """Return what is known of the features that were found redundant."""
    return next((each.evidence for each in model.decisions if each.kind == "redundant"), {})


def passed_over(model: FittedModel) -> int:
    """Count the features that were found redundant."""
    return sum(len(each.subjects) for each in model.decisions if each.kind == "redundant")
