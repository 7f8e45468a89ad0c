"""The associations that page one may state, once the failed checks have had their say."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from regreport.checks.collinearity import tangled_features
from regreport.checks.finding import Facts, Finding
from regreport.data.chunks import Runner
from regreport.inference.fit import Fit
from regreport.progress import announce
from regreport.reading.table import Table
from regreport.verdict import evidence
from regreport.verdict.changes import Change, Shape, changes_of, main_move, shape_of
from regreport.verdict.refits import Trial, refit, trial_of
from regreport.verdict.remedies import Remedy, remedies_for

MOST_CLAIMS = 12
MOST_COMPARED = 5
# Faults that make the plain fit's own sizes wrong, so that page one reads them from a refit. Bad
# codes and leaks also fake the findings of other checks, so those wait until the data are mended.
_MENDED_FIRST = ("codes", "leak")
_READ_FROM = ("duplicates", "group", "curve")


@dataclass(frozen=True, kw_only=True)
class Claim:
    feature: str
    shape: Shape
    # Reasons to read the size with care: bends, moved, collinear, scale.
    caveats: list[str]


@dataclass(frozen=True)
class Cell:
    """One association under one fit. `change` is None where that fit lacks the feature."""

    change: Change | None
    holds: bool


@dataclass(frozen=True, kw_only=True, eq=False)
class Verdict:
    # The fit that page one's sizes come from, and the remedies that made it.
    reading: Fit | None
    read_after: list[Remedy] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    # Supported, but past the number that page one names.
    unnamed: int = 0
    # Features that look associated in the plain fit, with the reason why page one does not say so.
    withheld: dict[str, str] = field(default_factory=dict)
    remedies: list[Remedy] = field(default_factory=list)
    trials: list[Trial] = field(default_factory=list)
    # For the main associations: the plain fit's cell, then each trial's.
    cells: dict[str, list[Cell]] = field(default_factory=dict)
    # Set where associations had to survive first differences.
    in_differences: list[str] | None = None


def reach_verdict(table: Table, facts: Facts, findings: Mapping[str, Finding], runner: Runner) -> Verdict:
    study, plain = facts.study, facts.fit
    remedies = list(remedies_for(table, study, plain, findings))
    read_after = [remedy for remedy in remedies if remedy.kind in _MENDED_FIRST]
    read_after = read_after or [remedy for remedy in remedies if remedy.kind in _READ_FROM]
    announce("Trying the remedies")
    mended = refit(read_after, table, study, runner) if read_after else None
    reading = mended.fit if mended else plain
    if reading is None or reading.exact:
        return Verdict(reading=reading, remedies=remedies)

    candidates, apparent = evidence.supported(reading), evidence.supported(plain) if plain else []
    if mended and read_after[0].kind not in _MENDED_FIRST:
        # A refit can reveal a bent feature, but is no second chance for the others.
        candidates = [name for name in candidates if name in apparent or name in findings["linearity"].features]
    withheld = {name: read_after[0].kind for name in apparent if name not in candidates}
    if not mended and read_after and read_after[0].kind != "curve":
        withheld |= dict.fromkeys(candidates, read_after[0].kind)
    shown = list(dict.fromkeys([*candidates[: MOST_COMPARED - min(2, len(withheld))], *withheld]))[:MOST_COMPARED]
    sources = {
        name: reading if name in reading.strength else plain
        for name in dict.fromkeys([*shown, *candidates[: 2 * MOST_CLAIMS]])
    }
    moves = {name: move for name, fit in sources.items() if fit and (move := main_move(fit, name))}
    reference = {name: _cell(sources[name], name, move, None).change for name, move in moves.items()}
    cells = {name: [_cell(plain, name, move, reference[name])] for name, move in moves.items()}

    trials, caveats = [], {name: list[str]() for name in candidates}
    for remedy in remedies:
        tried = mended if read_after == [remedy] else refit([remedy], table, study, runner)
        if tried is None:
            continue
        trials.append(trial_of(remedy, plain, tried))
        for name, move in moves.items():
            cells[name].append(cell := _cell(tried.fit, name, move, reference[name]))
            before = cells[name][0]
            if remedy.kind == "rows" and name in caveats and before.holds and before.change and cell.change:
                if not cell.holds:
                    withheld[name] = "rows"
                elif abs(cell.change.estimate - before.change.estimate) > (cell.change.high - cell.change.low) / 2:
                    caveats[name].append("moved")
            if remedy.kind == "scale" and name in caveats and before.holds and not cell.holds:
                caveats[name].append("scale")

    in_differences, design_doubts = _design_doubts(reading, findings, candidates)
    withheld |= design_doubts
    linearity, collinearity = findings["linearity"], findings["collinearity"]
    is_curved = bool(mended) and any(remedy.kind == "curve" for remedy in read_after)
    is_mended = bool(mended) and read_after[0].kind in _MENDED_FIRST
    claims, standing = [], [name for name in candidates if name not in withheld]
    for name in standing[:MOST_CLAIMS]:
        if shape := shape_of(reading, name):
            bends = name in linearity.features and not is_curved and not is_mended
            collinear = collinearity.evidence.get("vif", {}).get(name, 0) >= 10 and not is_mended
            caveats[name] += ["bends"] * bends + ["collinear"] * collinear
            claims.append(Claim(feature=name, shape=shape, caveats=caveats[name]))
    return Verdict(
        reading=reading,
        read_after=read_after if mended else [],
        claims=claims,
        unnamed=max(0, len(standing) - MOST_CLAIMS),
        withheld=withheld,
        remedies=remedies,
        trials=trials,
        cells={name: cells[name] for name in shown if name in cells},
        in_differences=in_differences,
    )


def _cell(fit: Fit | None, name: str, move: tuple[float, float], reference: Change | None) -> Cell:
    """An association holds if both errors still find the feature, in the reference's direction."""
    changes = changes_of(fit, name, [move]) if fit and name in fit.strength and not fit.exact else []
    if fit is None or not changes:
        return Cell(None, False)
    alike = [change for change in changes if reference and change.of_class == reference.of_class]
    change = max(alike or changes, key=lambda change: change.clarity)
    found = np.max([test.p_value for test in fit.feature_tests[name]]) < 1 - fit.study.settings.level
    return Cell(change, bool(found and (reference is None or change.estimate * reference.estimate > 0)))


def _design_doubts(
    fit: Fit, findings: Mapping[str, Finding], candidates: list[str]
) -> tuple[list[str] | None, dict[str, str]]:
    """What survives first differences, if that was asked, and the candidates that the design cannot support."""
    doubts = {name: "few_clusters" for name in candidates if evidence.between_few_clusters(fit, name)}
    # Beside an exact copy a coefficient keeps its meaning; in any larger tangle it depends on what was dropped.
    for names in tangled_features(fit):
        if len(names) > 2 or (len(names) == 2 and names[0] in fit.strength):
            doubts |= {name: "aliased" for name in names if name in candidates}

    patterns = findings["independence"].evidence.get("patterns", [])
    serial = [
        each for each in patterns if each["kind"] == "serial" and each["correlation"] > 0.25 and each["p_value"] < 0.05
    ]
    if fit.study.groups is not None and (fit.robust.clusters or 0) >= evidence.FEWEST_CLUSTERS:
        serial = []
    has_order = any(each["kind"] == "serial" for each in patterns) or fit.study.groups is not None
    at_risk = (
        candidates if serial else [] if has_order else [n for n in evidence.wandering_features(fit) if n in candidates]
    )
    if not at_risk:
        return None, doubts
    surviving = evidence.hold_in_differences(fit, serial[0]["column"] if serial else None)
    return surviving, doubts | {name: "trend" for name in at_risk if name not in surviving}
