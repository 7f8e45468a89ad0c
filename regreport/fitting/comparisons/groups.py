"""Groups of correlated features, where one cannot move far without the others, and the leader of each."""

from collections.abc import Sequence

import numpy as np

from regreport.fitting.comparisons.overlap import Overlap

_NEAR_COPY, _MUCH_IMPUTED = 0.9, 0.1
# A leader must carry this share of what the best member does. A flag reads more simply, so it needs less.
ABOUT_AS_WELL, AS_A_FLAG = 0.85, 0.7


def linked_groups(overlap: Overlap, names: Sequence[str], least: float) -> list[list[str]]:
    """Group the features greedily: each, from the most predictive on, takes those correlated with it by `least`."""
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


def order_by_leader(overlap: Overlap, group: Sequence[str]) -> tuple[list[str], float]:
    """Return the group with its most representative member first, and the share of its effect that this carries."""
    if len(group) == 1:
        return list(group), 1.0
    fit, columns = overlap.fit, overlap.columns(group)
    covariance, coef = overlap.given_the_rest(columns), fit.coef.reshape(fit.blocks, -1)[:, columns].T

    def carried_by(name: str) -> float:
        own = np.isin(columns, fit.design.columns_of[name])
        along = covariance[own] @ coef
        return float(np.sum(along * np.linalg.solve(covariance[np.ix_(own, own)], along)))

    carried = {name: carried_by(name) for name in group}
    ordered = sorted(group, key=lambda name: -float(f"{carried[name]:.8e}"))
    # Of those that stand for it about equally well, the one that adds most to the others leads.
    able = [name for name in fit.strength if carried.get(name, -1) >= ABOUT_AS_WELL * carried[ordered[0]]]
    # A partly imputed feature gives way to an observed one.
    leader = min(able, key=lambda name: fit.study.gaps.get(name, 0) > _MUCH_IMPUTED * len(fit.study))
    flags = [name for name in ordered if fit.study.features[name].distinct == 2]
    if flags and len(flags) < len(group) and carried[flags[0]] >= AS_A_FLAG * carried[ordered[0]]:
        leader = flags[0]
    ordered.sort(key=lambda name: name != leader)
    return ordered, carried[leader] / (float(np.sum(coef * (covariance @ coef))) or 1.0)
