"""The associations that page one may state, once the failed checks have had their say."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from regreport.checks.collinearity import VIF_LIMITS
from regreport.checks.finding import Facts, Finding
from regreport.data.sample import Sample
from regreport.inference.fit import Fit
from regreport.runtime.progress import announce
from regreport.verdict.changes import Shape, shape_of
from regreport.verdict.confounding import confounded_features
from regreport.verdict.refits import Trial, refit, trial_of
from regreport.verdict.remedies import Remedy, remedies_for
from regreport.verdict.sensitivity import Cell, Sensitivity
from regreport.verdict.significance import supported

MOST_CLAIMS = 12
MOST_COMPARED = 5
# Faults that make the plain fit's own sizes wrong, so that page one reads them from a refit.
# A leak also fakes the findings of other checks, so those wait until the data are mended.
_MENDED_FIRST = ("leak",)
_READ_FROM = ("duplicates", "group", "curve")


@dataclass(frozen=True, kw_only=True)
class Claim:
    feature: str
    shape: Shape
    # Reasons to read the size with care (bends, moved, collinear, scale), or not to quote it (unsized).
    caveats: list[str]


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
    # Features that would be supported without the influential rows.
    masked: list[str] = field(default_factory=list)
    remedies: list[Remedy] = field(default_factory=list)
    trials: list[Trial] = field(default_factory=list)
    # For the main associations: the plain fit's cell, then each trial's.
    cells: dict[str, list[Cell]] = field(default_factory=dict)
    # Set where associations had to survive first differences.
    in_differences: list[str] | None = None


def reach_verdict(sample: Sample, facts: Facts, findings: Mapping[str, Finding]) -> Verdict:
    study, plain = facts.study, facts.fit
    remedies = list(remedies_for(sample.table, study, plain, findings))
    read_after = [remedy for remedy in remedies if remedy.kind in _MENDED_FIRST]
    read_after = read_after or [remedy for remedy in remedies if remedy.kind in _READ_FROM]
    announce("Trying the remedies")
    others = [[remedy] for remedy in remedies if [remedy] != read_after]
    refits = refit([read_after, *others] if read_after else others, sample, study)
    mended = next(refits) if read_after else None
    reading = mended.fit if mended else plain
    if reading is None or reading.exact:
        return Verdict(reading=reading, remedies=remedies)

    candidates, withheld = _candidates(plain, reading, findings, read_after, is_mended=mended is not None)
    shown = list(dict.fromkeys([*candidates[: MOST_COMPARED - min(2, len(withheld))], *withheld]))[:MOST_COMPARED]
    sensitivity = Sensitivity(list(dict.fromkeys([*shown, *candidates[: 2 * MOST_CLAIMS]])), reading, plain)
    trials, caveats, masked = list[Trial](), dict[str, Collection[str]](), list[str]()
    for remedy in remedies:
        if tried := mended if read_after == [remedy] else next(refits):
            trials.append(trial_of(remedy, plain, tried))
            sensitivity.add(tried.fit)
            if remedy.kind == "rows":
                withheld |= {name: "rows" for name in sensitivity.lost_in(len(trials)) if name in candidates}
                masked = [name for name in supported(tried.fit) if name not in candidates] if tried.fit else []
                caveats["moved"] = sensitivity.moved_in(len(trials))
            elif remedy.kind == "scale":
                caveats["scale"] = sensitivity.lost_in(len(trials))

    read_after = read_after if mended else []
    kinds = {remedy.kind for remedy in read_after}
    if not kinds.intersection(_MENDED_FIRST):
        caveats["bends"] = [] if "curve" in kinds else findings["linearity"].features
        vif = findings["collinearity"].evidence.get("vif", {})
        caveats["collinear"] = [name for name in vif if vif[name] >= VIF_LIMITS.fail]
    in_differences, confounded = confounded_features(reading, findings, candidates)
    withheld |= confounded
    standing = [name for name in candidates if name not in withheld]
    return Verdict(
        reading=reading,
        read_after=read_after,
        claims=_claims(reading, standing[:MOST_CLAIMS], caveats, sensitivity),
        unnamed=max(0, len(standing) - MOST_CLAIMS),
        withheld=withheld,
        masked=[] if read_after or in_differences is not None else masked,
        remedies=remedies,
        trials=trials,
        cells={name: sensitivity.cells[name] for name in shown if name in sensitivity.cells},
        in_differences=in_differences,
    )


def _candidates(
    plain: Fit | None, reading: Fit, findings: Mapping[str, Finding], read_after: list[Remedy], is_mended: bool
) -> tuple[list[str], dict[str, str]]:
    """The features that the reading fit supports, and those that only the plain fit does, with the reason."""
    candidates, apparent = supported(reading), supported(plain) if plain else []
    if not read_after:
        return candidates, {}
    kind = read_after[0].kind
    if not is_mended and kind != "curve":
        # The fault stands, and its remedy leaves nothing to fit.
        candidates = []
    elif kind not in _MENDED_FIRST:
        # A refit can reveal a bent feature, but is no second chance for the others.
        candidates = [name for name in candidates if name in apparent or name in findings["linearity"].features]
    return candidates, {name: kind for name in apparent if name not in candidates}


def _claims(
    fit: Fit, names: list[str], caveats: Mapping[str, Collection[str]], sensitivity: Sensitivity
) -> list[Claim]:
    """Strongest first, but those without a size to quote last."""
    claims = []
    for name in names:
        if shape := shape_of(fit, name):
            own = [caveat for caveat, features in caveats.items() if name in features]
            # Averaged over its partners, a change can rest on combinations that no row has.
            is_shaky = shape.partner is not None and sensitivity.is_reversed(name)
            own += ["unsized"] * (is_shaky or not any(change.is_clear for change in shape.changes))
            claims.append(Claim(feature=name, shape=shape, caveats=own))
    return sorted(claims, key=lambda claim: "unsized" in claim.caveats)
