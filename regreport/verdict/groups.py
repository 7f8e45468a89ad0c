"""Features that go together, so that one cannot move far without the others, and the one that stands for them."""

from collections.abc import Sequence

import numpy as np

from regreport.runtime.arrays import Matrix
from regreport.verdict.overlap import LINKED, Overlap

_NEAR_COPY, _MUCH_IMPUTED = 0.9, 0.1
# Of what the best member carries of a group's effect. A flag reads more simply than an amount.
_ABOUT_AS_WELL, _AS_A_FLAG = 0.85, 0.7
# Of a feature's variance, with others held fixed: what is too little (a VIF of 5), and what it should keep instead.
_CRAMPED, _ROOMY = 0.2, 1 - LINKED**2
# A feature that leaves this much of what was left is not what hems another in.
_HARMLESS = 0.85
_MOST_WIDENED = 4


def finding_groups(overlap: Overlap) -> list[list[str]]:
    """From the feature that goes most closely with the target on, each takes the weaker ones that hem it in."""
    left = linked_groups(overlap, list(overlap.fit.design.columns_of), LINKED)
    left.sort(key=lambda group: -round(overlap.alone(group[0]), 9))
    found: list[list[str]] = []
    while left and len(found) < _MOST_WIDENED:
        group = left.pop(0)
        hemming = _hemming(overlap, group, [name for each in found for name in each], left)
        found.append([name for each in (group, *hemming) for name in each])
        left = [each for each in left if each not in hemming]
    return found + left


def _hemming(overlap: Overlap, group: list[str], stronger: list[str], weaker: list[list[str]]) -> list[list[str]]:
    """The weaker groups are held fixed one by one, from the least related on. These are the ones that cannot be."""
    if group[0] in overlap.fit.study.selection.blanks:
        return []
    own, score = overlap.columns([*group, *overlap.nested_in(group[0])]), overlap.score(group[0])
    variance = score @ overlap.covariance @ score
    if score[own] @ overlap.given_the_rest(own) @ score[own] >= _CRAMPED * variance:
        return []

    def columns(names: Sequence[str]) -> list[int]:
        return [column for column in overlap.columns(names) if column not in own]

    def explained(covariance: Matrix, held: list[int]) -> float:
        along = covariance[held] @ score
        return float(along @ np.linalg.solve(covariance[np.ix_(held, held)], along))

    covariance, held, found = overlap.covariance, list[int](), []
    weaker = sorted(weaker, key=lambda each: round(explained(covariance, columns(each)) / variance, 9))
    for others in (stronger, *weaker):
        # A product is a column of both its factors.
        new = [column for column in columns(others) if column not in held]
        before = score @ covariance @ score
        after = before - explained(covariance, new)
        if after >= _ROOMY * variance or after >= _HARMLESS * before:
            slopes = np.linalg.solve(covariance[np.ix_(new, new)], covariance[new])
            covariance = covariance - covariance[:, new] @ slopes
            held += new
        elif others is stronger:
            return []
        else:
            found.append(others)
    return found


def linked_groups(overlap: Overlap, names: Sequence[str], least: float) -> list[list[str]]:
    """Each feature, from the most correlated with the target on, takes those that are this correlated with it."""
    found = [[name] for name in names if name not in overlap.axes]
    left = sorted((name for name in names if name in overlap.axes), key=lambda name: -round(overlap.alone(name), 9))
    places = {name: place for place, name in enumerate(overlap.axes)}
    while len(left) > 1:
        are_linked = overlap.linkage[places[left[0]], [places[name] for name in left]] >= least
        are_linked[0] = True
        # A near copy of a member joins too, or it would be held fixed against its own group.
        own = [places[name] for name, linked in zip(left, are_linked, strict=True) if linked]
        are_linked |= overlap.linkage[np.ix_(own, [places[name] for name in left])].max(0) >= max(least, _NEAR_COPY)
        found.append([name for name, linked in zip(left, are_linked, strict=True) if linked])
        left = [name for name in left if name not in found[-1]]
    return [*found, *([name] for name in left)]


def led(overlap: Overlap, group: Sequence[str]) -> tuple[list[str], float]:
    """The group from the member that best stands for it, and the share of its effect that this one carries."""
    if len(group) == 1:
        return list(group), 1.0
    fit, columns = overlap.fit, overlap.columns(group)
    covariance, coef = overlap.given_the_rest(columns), fit.coef.reshape(fit.blocks, -1)[:, columns].T

    def carried_by(name: str) -> float:
        own = np.isin(columns, fit.design.columns_of[name])
        along = covariance[own] @ coef
        return float(np.sum(along * np.linalg.solve(covariance[np.ix_(own, own)], along)))

    # Those that only hem it in do not stand for it.
    linked = next(each for each in linked_groups(overlap, group, LINKED) if group[0] in each)
    carried = {name: carried_by(name) for name in linked}
    ordered = sorted(linked, key=lambda name: -float(f"{carried[name]:.8e}"))
    # Of those that stand for it about equally well, the one that adds most to the others leads.
    able = [name for name in fit.strength if carried.get(name, -1) >= _ABOUT_AS_WELL * carried[ordered[0]]]
    # One that is partly imputed gives way to one that was seen.
    leader = min(able, key=lambda name: fit.study.gaps.get(name, 0) > _MUCH_IMPUTED * len(fit.study))
    flags = [name for name in ordered if fit.study.features[name].distinct == 2]
    if flags and len(flags) < len(linked) and carried[flags[0]] >= _AS_A_FLAG * carried[ordered[0]]:
        leader = flags[0]
    ordered = list(dict.fromkeys([leader, *ordered, *sorted(group, key=lambda name: -round(overlap.alone(name), 9))]))
    return ordered, carried[leader] / (float(np.sum(coef * (covariance @ coef))) or 1.0)
