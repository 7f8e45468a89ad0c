"""What changed between two sets of results. It reads no key that a stored report may lack."""

from typing import Any, NotRequired, TypedDict

from regreport.report.commands import changed_settings
from regreport.results.records import Coefficient, Number, Results
from regreport.results.records.common import CheckStatus
from regreport.review.claims import ClaimChange, claim_changes
from regreport.review.numbers import TOLERANCE
from regreport.spec.settings import Settings

_SEVERITY = {"skipped": 0, "pass": 0, "caution": 1, "fail": 2}
# Past this many standard errors, the old error was rounding and a shift means nothing.
_LARGEST_SHIFT = 1e100


class Target(TypedDict):
    target: str
    target_scale: str | None
    classes: list[str] | None


class CheckChange(TypedDict):
    id: str
    old: CheckStatus
    new: CheckStatus
    features: list[str]


class RoleChange(TypedDict):
    name: str
    old: str | None
    new: str | None


class Estimate(TypedDict):
    estimate: float
    std_error: Number
    ci_low: Number
    ci_high: Number
    p_value: Number


class EstimateChange(TypedDict):
    term: str
    old: Estimate
    new: Estimate
    # In old standard errors.
    shift: Number


class ScoreChange(TypedDict):
    model: str
    metric: str
    old: Number
    new: Number


class Unexplained(TypedDict):
    """Differences between two reports of one analysis."""

    # Each has the `path`, `stated` and `found` of a Mismatch.
    values: list[dict[str, Any]]
    text: list[tuple[str, str]]
    same_file: bool


class Changes(TypedDict):
    """A pair is a list of the old value and the new one."""

    identical: bool
    target: list[Target] | None
    claims: list[ClaimChange]
    checks: list[CheckChange]
    recommended: list[str] | None
    data_changed: bool
    rows: dict[str, list[int]]
    columns: list[RoleChange]
    settings: dict[str, list[Any]]
    terms_added: list[str]
    terms_removed: list[str]
    estimates: list[EstimateChange]
    scores_comparable: bool
    versions: dict[str, list[str]]
    scores: list[ScoreChange]
    # Only where nothing above changed.
    unexplained: NotRequired[Unexplained]
    pages_compared: NotRequired[bool]


def changes_between(old: Results, new: Results) -> Changes:
    before, after = old["data"], new["data"]
    same_target = (before["target"], before["classes"]) == (after["target"], after["classes"])
    same_scale = same_target and before["target_scale"] == after["target_scale"]
    same_file = after["sha256"] is not None and before["sha256"] == after["sha256"]
    # Scores compare only on the same values of the target, in the same folds.
    scores_comparable = same_target and before["scored_sha256"] == after["scored_sha256"]
    old_terms, new_terms = _terms(old), _terms(new)
    recommended = [old["recommended"], new["recommended"]]
    rows = {
        "rows_read": [before["rows_read"], after["rows_read"]],
        "rows_used": [before["rows_used"], after["rows_used"]],
    }
    versions = {name: [old["versions"].get(name, own), own] for name, own in new["versions"].items()}
    changes = Changes(
        identical=False,
        target=None if same_scale else [_target(old), _target(new)],
        claims=claim_changes(old, new) if same_target else [],
        checks=_checks(old, new),
        recommended=recommended if recommended[0] != recommended[1] else None,
        data_changed=not same_file and before["table_sha256"] != after["table_sha256"],
        rows=_unequal(rows),
        columns=_columns(old, new),
        settings=_settings(old, new),
        terms_added=[term for term in new_terms if term not in old_terms],
        terms_removed=[term for term in old_terms if term not in new_terms],
        estimates=_estimates(old, new) if same_scale else [],
        scores_comparable=scores_comparable,
        versions=_unequal(versions),
        scores=_scores(old, new) if scores_comparable else [],
    )
    changes["identical"] = _is_identical(changes)
    return changes


def _is_identical(changes: Changes) -> bool:
    for row in changes["estimates"]:
        old, new = row["old"]["estimate"], row["new"]["estimate"]
        if abs(old - new) > TOLERANCE * abs(old):
            return False
    listed_anyway = ("estimates", "scores", "scores_comparable")
    return not any(value for key, value in changes.items() if key not in listed_anyway)


def _unequal(pairs: dict[str, list[Any]]) -> dict[str, list[Any]]:
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def _target(results: Results) -> Target:
    data = results["data"]
    return Target(target=data["target"], target_scale=data["target_scale"], classes=data["classes"])


def _settings(old: Results, new: Results) -> dict[str, list[Any]]:
    defaults = Settings().recorded()
    names = {**changed_settings(old["settings"]), **changed_settings(new["settings"])}
    return _unequal({name: [side["settings"].get(name, defaults[name]) for side in (old, new)] for name in names})


def _checks(old: Results, new: Results) -> list[CheckChange]:
    """The gravest first."""
    before = {check["id"]: check["status"] for check in old["checks"]}
    found = [
        CheckChange(id=check["id"], old=before[check["id"]], new=check["status"], features=check["features"])
        for check in new["checks"]
        if check["id"] in before and before[check["id"]] != check["status"]
    ]

    def gravity(change: CheckChange) -> tuple[int, int]:
        then, now = _SEVERITY[change["old"]], _SEVERITY[change["new"]]
        return max(then, now), now

    return sorted(found, key=gravity, reverse=True)


def _columns(old: Results, new: Results) -> list[RoleChange]:
    before, after = ({column["name"]: column["role"] for column in side["data"]["columns"]} for side in (old, new))
    return [
        RoleChange(name=name, old=before.get(name), new=after.get(name))
        for name in before | after
        if before.get(name) != after.get(name)
    ]


def _terms(results: Results) -> dict[str, Coefficient]:
    rows = results["inference"]["coefficients"] if results["inference"] else []
    return {f"{row['term']} ({row['class']})" if "class" in row else row["term"]: row for row in rows}


def _estimates(old: Results, new: Results) -> list[EstimateChange]:
    """Terms that both have with the same meaning, those that moved most first."""
    if not old["inference"] or not new["inference"]:
        return []
    new_references = new["inference"]["reference_levels"]
    rebased = [
        name for name, level in old["inference"]["reference_levels"].items() if new_references.get(name, level) != level
    ]
    before, rows = _terms(old), []
    for term, coefficient in _terms(new).items():
        if term in before and not any(f"{name}[" in term for name in rebased):
            then, now = _estimate(before[term]), _estimate(coefficient)
            rows.append(EstimateChange(term=term, old=then, new=now, shift=_shift(then, now)))
    return sorted(rows, key=lambda row: (row["term"].startswith("Intercept"), -round(abs(row["shift"] or 0), 6)))


def _estimate(row: Coefficient) -> Estimate:
    return Estimate(
        estimate=row["estimate"],
        std_error=row["std_error"],
        ci_low=row["ci_low"],
        ci_high=row["ci_high"],
        p_value=row["p_value"],
    )


def _shift(old: Estimate, new: Estimate) -> Number:
    std_error = old["std_error"] or 0.0
    if std_error <= 0 or None in (*old.values(), *new.values()):
        return None
    shift = (new["estimate"] - old["estimate"]) / std_error
    return shift if abs(shift) < _LARGEST_SHIFT else None


def _scores(old: Results, new: Results) -> list[ScoreChange]:
    metric = "log_loss" if new["task"] == "classification" else "rmse"
    before = {model["name"]: scores for model in old["models"] if (scores := model["cv"])}
    return [
        ScoreChange(model=model["name"], metric=metric, old=before[model["name"]].get(metric), new=scores.get(metric))
        for model in new["models"]
        if (scores := model["cv"]) and model["name"] in before
    ]
