"""How the associations that two reports state differ."""

from typing import NotRequired, TypedDict

from regreport.results.records import Claim, Results
from regreport.results.views import as_reported

_GRAVEST_FIRST = ("reversed", "withdrawn", "new", "left_out", "reshaped")

# A move is its start, its end, and the class whose odds it changes.
_Move = tuple[float | str, float | str, str | None]


class ClaimChange(TypedDict):
    feature: str
    change: str
    # A new or reversed association has direction 1 or -1, or 0 if it goes both ways.
    direction: NotRequired[int]
    # A reshaped association has its old kind and its new one.
    kinds: NotRequired[list[str]]


def claim_changes(old: Results, new: Results) -> list[ClaimChange]:
    before, after = _by_feature(old), _by_feature(new)
    left_out = _modelled(old) - _modelled(new)
    found: list[ClaimChange] = []
    for name in before | after:
        if name not in after:
            found.append({"feature": name, "change": "left_out" if name in left_out else "withdrawn"})
        elif name not in before:
            direction = _direction(after[name]) if after[name]["feature"] == name else 0
            found.append({"feature": name, "change": "new", "direction": direction})
        elif not name == before[name]["feature"] == after[name]["feature"]:
            # A group's size and shape are those of its leader.
            continue
        elif _is_reversed(before[name], after[name]):
            found.append({"feature": name, "change": "reversed", "direction": _direction(after[name])})
        elif before[name]["kind"] != after[name]["kind"]:
            found.append({"feature": name, "change": "reshaped", "kinds": [before[name]["kind"], after[name]["kind"]]})
    return sorted(found, key=lambda each: _GRAVEST_FIRST.index(each["change"]))


def _by_feature(results: Results) -> dict[str, Claim]:
    """Map each feature to its claim, including features that are only part of another's claim."""
    claims = results["claims"]
    following = {name: claim for claim in claims for name in claim.get("together_with", ())}
    leading = {claim["feature"]: claim for claim in claims}
    return leading | {name: claim for name, claim in following.items() if name not in leading}


def _modelled(results: Results) -> set[str]:
    columns = as_reported(results)["data"]["columns"]
    return {column["name"] for column in columns if column["role"] in ("numeric", "categorical")}


def _clear_signs(claim: Claim) -> list[tuple[_Move, int]]:
    """Return the move and sign of each change whose interval excludes zero."""
    signs = []
    for change in claim["changes"]:
        low, high = change["low"] or 0, change["high"] or 0
        if low * high > 0:
            signs.append(((change["start"], change["end"], change["of_class"]), 1 if low > 0 else -1))
    return signs


def _direction(claim: Claim) -> int:
    signs = {sign for _, sign in _clear_signs(claim)}
    return signs.pop() if len(signs) == 1 else 0


def _is_reversed(old: Claim, new: Claim) -> bool:
    # A different baseline level flips a sign without changing the finding.
    if not old["changes"] or not new["changes"]:
        return False
    if "levels" in (old["kind"], new["kind"]):
        before, after = dict(_clear_signs(old)), dict(_clear_signs(new))
        return any(after.get(move, sign) != sign for move, sign in before.items())
    same_class = old["changes"][0]["of_class"] == new["changes"][0]["of_class"]
    return same_class and _direction(old) * _direction(new) < 0
