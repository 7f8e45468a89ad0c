"""Curves and interactions: those that the linearity check finds, and those that a study was designed to test."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations, islice

import numpy as np

from regreport.checks import finding_of, stated_fit
from regreport.checks.added_terms import working_fits_of
from regreport.checks.candidate_terms import CandidateTerms
from regreport.checks.finding import CAUTION_P, FAIL_P, Status
from regreport.checks.independence import dependent_units
from regreport.checks.linearity import NonlinearTerm
from regreport.data.study import Study
from regreport.fitting.comparisons.groups import linked_groups, order_by_leader
from regreport.fitting.comparisons.overlap import LINKED, Overlap
from regreport.fitting.comparisons.screen import Screen
from regreport.fitting.comparisons.significance import members, supported_groups
from regreport.fitting.comparisons.size import Size
from regreport.fitting.comparisons.sizes import size_of
from regreport.fitting.model import FittedModel
from regreport.selection.remedies import curve_revision
from regreport.selection.rewriting import pieces_for
from regreport.selection.steps.units import between_shares, is_occasion
from regreport.spec.bases import piece_knots, pieces
from regreport.spec.revision import Revision

# A bend is large above the first share of the residual variance. A planned interaction must explain the second.
_LARGE_SHARE, _LEAST_SHARE = 0.2, 0.02
_MOST_PRODUCTS = 2
_FEWEST_FOR_PIECES, _MOST_IN_PIECES = 500, 10
# A piecewise-linear curve must add this share of what the feature explains as a line, or as a smooth curve.
_OF_A_LINE, _OF_A_CURVE = 0.15, 0.04
# A designed experiment has at most this many factors, and this many values of each.
_MOST_FACTORS, _MOST_DOSES = 6, 8
# A line whose effect size differs from the curve's by this share leads to another conclusion.
_OTHER_SIZE = 0.2

# A sizer returns a feature's effect size, given the one partner that the size may depend on.
_Sizer = Callable[[str, str | None], Size | None]


def curves(model: FittedModel) -> Revision | None:
    """Propose the curves and interactions that change what page one says, and whose effect sizes the data support."""
    if not model.fit or model.fit.exact or model.is_separated:
        return None
    overlap = Overlap(model.fit)
    groups = [order_by_leader(overlap, group)[0] for group in linked_groups(overlap, list(model.fit.strength), LINKED)]
    followers = {name for group in groups for name in group[1:]}
    called_for = _called_for(model)
    planned = [
        bend
        for bend in _planned(model, overlap)
        if not any({*bend["features"]} == {*each["features"]} for each in called_for)
    ]
    wanted = [*called_for, *planned]
    wanted += _of_findings(model, overlap, {name for bend in wanted for name in bend["features"]})
    in_pieces = _in_pieces(model, wanted)
    smooth = [bend for bend in wanted if bend["features"] in [each["features"] for each in in_pieces]]
    wanted = [bend for bend in (*wanted, *in_pieces) if bend not in smooth and followers.isdisjoint(bend["features"])]
    products = [bend for bend in wanted if bend["shape"] == "interaction"]
    # A slope for each of many levels reaches beyond the rows of some, and no sentence could tell them all.
    many = {name for name, each in model.study.features.items() if each.is_category and each.distinct > _MOST_DOSES}
    sprawling = [bend for bend in products if many & {*bend["features"]}]
    products = [bend for bend in products if bend not in sprawling]
    wanted = [bend for bend in wanted if bend not in (*sprawling, *products[_MOST_PRODUCTS:])]

    if wanted and not _can_fit(model, revision := curve_revision(model, wanted)):
        bearable: list[NonlinearTerm] = []
        for bend in wanted if len(wanted) > 1 or smooth else []:
            # A piece in which a class never occurs has no estimate, whereas a smooth curve still has one.
            shapes = [bend, *(each for each in smooth if each["features"] == bend["features"])]
            bearable += islice(
                (each for each in shapes if _can_fit(model, curve_revision(model, [*bearable, each]))), 1
            )
        wanted, revision = bearable, curve_revision(model, bearable)
    if not wanted or not (revised := model.after(revision)) or not revised.fit:
        return None
    if revised.fit.exact:
        return revision
    sized = partial(_size_in, Overlap(stated_fit(revised) or revised.fit), groups)
    straight = partial(_size_in, overlap, groups)
    telling = [bend for bend in wanted if _changes_the_story(bend, sized, straight)]
    return revision if telling == wanted else curve_revision(model, telling) if telling else None


def _size_in(overlap: Overlap, groups: list[list[str]], name: str, partner: str | None) -> Size | None:
    followers = next(group[1:] for group in groups if group[0] == name)
    barred = [other for other in overlap.fit.strength if other != partner]
    return size_of(overlap, name, followers, barred, tells_levels=False) if name in overlap.fit.strength else None


def _changes_the_story(bend: NonlinearTerm, sized: _Sizer, straight: _Sizer) -> bool:
    """Return whether a bend changes the conclusions. A slight curve must bend, or differ in size from the line.

    An interaction must show on the target's own scale, as a logarithm can invent one.
    """
    if bend["shape"] == "interaction":
        sizes = [sized(*pair) for pair in (bend["features"], bend["features"][::-1])]
        # The interaction must also leave both features with an effect size that the data support.
        return any(each and each.partner for each in sizes) and all(each and each.is_borne_out for each in sizes)
    # A curve that fails the check is always kept, since a line would fit the rows worse still.
    if bend["status"] == Status.FAIL:
        return True
    size = sized(bend["features"][0], None)
    if size is None or not size.is_borne_out:
        return False
    if len(size.comparisons) > 1 or not (line := straight(bend["features"][0], None)) or not line.is_borne_out:
        return True
    return abs(size.difference - line.difference) > _OTHER_SIZE * abs(size.difference)


def _flagged(model: FittedModel) -> list[NonlinearTerm]:
    finding = finding_of(model, "linearity")
    return finding.evidence["bends"] if finding.flagged else []


def _called_for(model: FittedModel) -> list[NonlinearTerm]:
    """Return the bends to fit. With clusters a caution will do for a large one, as a dozen give no certainty."""
    is_clustered = model.study.groups is not None
    return [
        bend
        for bend in _flagged(model)
        if bend["status"] == Status.FAIL
        or (bend["p_value"] < FAIL_P and bend["shape"] != "interaction")
        or (is_clustered and bend["share"] > _LARGE_SHARE)
    ]


def _of_findings(model: FittedModel, overlap: Overlap, shaped: set[str]) -> list[NonlinearTerm]:
    """Return the flagged curves of features that are findings anyway. A caution will do: it risks no false claim."""
    bends = [bend for bend in _flagged(model) if bend["shape"] != "interaction" and bend["features"][0] not in shaped]
    supported = supported_groups(overlap) if bends else {}
    return [bend for bend in bends if bend["features"][0] in supported]


def _in_pieces(model: FittedModel, wanted: list[NonlinearTerm]) -> list[NonlinearTerm]:
    """Find piecewise-linear curves in large data, for steps, long tails, and bends that matter to one finding only."""
    study, fit = model.study, model.fit
    assert fit
    names = [
        name for name in fit.strength if not study.features[name].is_category and study.features[name].distinct > 3
    ]
    names = [name for name in names if name not in study.selection.blanks]
    if len(study) < _FEWEST_FOR_PIECES or fit.blocks > 1 or not names:
        return []
    if len(names) > _MOST_IN_PIECES:
        alone = Screen(study).alone
        names = sorted(names, key=lambda name: -round(alone[name].share, 9))[:_MOST_IN_PIECES]
    working = working_fits_of(fit, study.subsample)[0]
    working, n, found = replace(working, units=dependent_units(fit, working.rows)), len(working.rows), []
    for name in names:
        x = getattr(np, fit.design.logged.get(name, "asarray"))(working.rows.column(name))
        if not np.ptp(np.quantile(x, [0.01, 0.99], method="nearest")):
            continue
        columns = pieces(x, piece_knots(x, pieces_for(study, name)))
        if not (addition := working.addition(columns)) or addition.p_value * len(names) >= FAIL_P:
            continue
        smooth = next((bend["share"] for bend in wanted if bend["features"] == [name]), 0)
        line = fit.feature_tests[name][0].statistic / fit.n
        if addition.share - smooth > max(
            (_OF_A_CURVE if smooth else _OF_A_LINE) * (line + smooth), 2 * len(columns) / n
        ):
            found.append(
                NonlinearTerm(
                    features=[name], shape="pieces", share=addition.share, p_value=addition.p_value, status=Status.FAIL
                )
            )
    return found


def _planned(model: FittedModel, overlap: Overlap) -> list[NonlinearTerm]:
    """Return the interactions that a study was designed to test, which need no correction for a search of all pairs."""
    study, fit = model.study, overlap.fit
    pairs = list(combinations(fit.strength, 2)) if len(fit.strength) <= _MOST_FACTORS and fit.blocks == 1 else []
    if not (
        pairs := [pair for pair in pairs if len(pairs) == 1 or _are_crossed(study, *pair) or _is_course(study, pair)]
    ):
        return []
    supported, found = members(supported_groups(overlap)), []
    working = working_fits_of(fit, study.subsample)[0]
    working = replace(working, units=dependent_units(fit, working.rows))
    terms = CandidateTerms(fit, working.rows)
    for pair in (pair for pair in pairs if {*pair} & {*supported} and terms.can_multiply(*pair)):
        addition = working.addition(terms.product(*pair).columns)
        # An interaction that could turn another feature into a finding needs a stricter p-value.
        most = 1 - fit.level if {*pair} <= {*supported} else 2 * CAUTION_P
        if addition and addition.p_value * len(pairs) < most and addition.share > _LEAST_SHARE:
            found.append(
                NonlinearTerm(
                    features=list(pair),
                    shape="interaction",
                    share=addition.share,
                    p_value=addition.p_value,
                    status=Status.FAIL,
                )
            )
    return sorted(found, key=lambda bend: -bend["share"])


def _are_crossed(study: Study, first: str, second: str) -> bool:
    """Return whether all combinations of two features' few values have nearly equal counts, as in an experiment."""
    counts = [study.features[name].distinct for name in (first, second)]
    if max(counts) > _MOST_DOSES or len(study) < 2 * counts[0] * counts[1]:
        return False
    sizes = np.unique(study.subsample.only([first, second]).values, axis=1, return_counts=True)[1]
    return bool(len(sizes) == counts[0] * counts[1] and np.ptp(sizes) <= max(1, 0.05 * sizes.max()))


def _is_course(study: Study, pair: tuple[str, str]) -> bool:
    """Return whether the pair is a treatment that is constant within each unit, and the time of follow-up."""
    rows = study.subsample
    if study.groups is None or rows.unit is None:
        return False
    is_trait = between_shares(rows.only(pair).values.T, rows.unit) > 1 - 1e-9
    trait, time = pair if is_trait[0] else pair[::-1]
    return bool(is_trait.sum() == 1 and study.features[trait].distinct <= _MOST_DOSES and is_occasion(study, time))


def _can_fit(model: FittedModel, revision: Revision) -> bool:
    revised = model.after(revision)
    if not (revised and revised.fit and model.fit) or revised.is_separated:
        return False
    return len(revised.fit.aliased) <= len(model.fit.aliased) and len(revised.fit.robust.inestimable_directions) <= len(
        model.fit.robust.inestimable_directions
    )
