"""Where two sets of results differ by more than rounding between machines explains."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from regreport.results.schema import Results
from regreport.spec.settings import DESCENT_MODELS, FLEXIBLE_MODELS

TOLERANCE = 1e-6
# Iterations and tied splits let rounding grow.
ITERATIVE_TOLERANCE = 1e-4
_IN_TARGET_UNITS = {"rmse", "mae", "sigma", "error_before", "error_after"}
_IN_SQUARED_UNITS = {"mse", "press", "gap_to_recommended", "held_out"}
_IDENTITIES = ("term", "name", "id", "feature", "kind")

Path = tuple[str, ...]


@dataclass(frozen=True)
class Mismatch:
    # Keys of the results; an entry of a list stands under its name.
    path: Path
    stated: Any
    found: Any


def mismatches(stated: Results, found: Results) -> list[Mismatch]:
    """Keys that only `found` has are not mismatches: a later release may add some."""
    return list(_Comparison(found).walk(stated, found, ()))


def plain_fit_mismatches(stated: Results, found: Results) -> list[Mismatch]:
    """In what every release computes alike: the rows used, and the coefficients with their classical errors."""
    fit = stated["inference"] and {
        "coefficients": [
            {key: row[key] for key in ("class", "term", "estimate", "std_error", "p_value") if key in row}
            for row in stated["inference"]["coefficients"]
        ],
        **{key: stated["inference"][key] for key in ("r2", "sigma", "deviance") if key in stated["inference"]},
    }
    plain = {"data": {"rows_used": stated["data"]["rows_used"]}, "inference": fit}
    return list(_Comparison(found).walk(plain, found, ()))


def as_stated(found: Any, stated: Any) -> Any:
    """`found` with the last bits of its numbers taken from results that it has no mismatch with."""
    if isinstance(found, dict):
        return {key: as_stated(value, stated[key]) if key in stated else value for key, value in found.items()}
    if isinstance(found, list):
        return [as_stated(*pair) for pair in zip(found, stated, strict=True)]
    return float(stated) if type(found) is float else stated


class _Comparison:
    def __init__(self, found: Results) -> None:
        inference, baseline = found["inference"] or {}, found["models"][0]["train"]
        self.variance, self.exact = baseline.get("mse") or 1.0, inference.get("exact", False)
        rows = inference.get("coefficients", [])
        # A coefficient's rounding is relative to its standard error; in an exact fit, to the others' size.
        largest = max((abs(row["estimate"]) for row in rows), default=0.0)
        self.term_scales = {row["term"]: 1e-3 * largest if self.exact else row["std_error"] or 0.0 for row in rows}

    def walk(self, stated: Any, found: Any, path: Path) -> Iterator[Mismatch]:
        if isinstance(stated, dict) and isinstance(found, dict):
            for key, value in stated.items():
                yield from self.walk(value, found.get(key), (*path, key))
            if path[-1:] == ("coefficients",):
                yield from (Mismatch((*path, key), None, found[key]) for key in found.keys() - stated.keys())
        elif isinstance(stated, list) and isinstance(found, list):
            if len(stated) != len(found):
                yield Mismatch(path, [*map(_identity, stated)], [*map(_identity, found)])
                return
            for position, (one, other) in enumerate(zip(stated, found, strict=True)):
                yield from self.walk(
                    one, other, (*path, str(_identity(other) if isinstance(other, dict) else position + 1))
                )
        elif type(found) is float and type(stated) in (int, float):
            if not self._close(stated, found, path):
                yield Mismatch(path, stated, found)
        elif stated != found and not _are_near_epochs(stated, found, path):
            yield Mismatch(path, stated, found)

    def _close(self, stated: float, found: float, path: Path) -> bool:
        is_iterative = path[0] == "models" and path[1] in (*DESCENT_MODELS, *FLEXIBLE_MODELS)
        tolerance = ITERATIVE_TOLERANCE if is_iterative else TOLERANCE
        if path[-1].endswith("p_value"):
            # A tiny p-value magnifies its statistic's rounding.
            return stated >= 0 and math.isclose(
                math.log(stated + 1e-300), math.log(found + 1e-300), rel_tol=tolerance, abs_tol=tolerance
            )
        # Some numbers are zero but for rounding, so each kind has a size below which it does not matter.
        if _IN_SQUARED_UNITS.intersection(path):
            scale = self.variance * (1e-3 if "gap_to_recommended" in path else 1e-9)
        elif _IN_TARGET_UNITS.intersection(path):
            scale = math.sqrt(self.variance) * 1e-3
        elif "coefficients" in path and path[-1] != "statistic":
            scale = self.term_scales.get(path[-1], 0) if path[0] == "models" else self.term_scales.get(path[-2], 0)
        else:
            scale = 0.0 if path[0] in ("claims", "settings") or "params" in path else 1e-3
        return math.isclose(stated, found, rel_tol=tolerance, abs_tol=tolerance * scale)


def _are_near_epochs(stated: Any, found: Any, path: Path) -> bool:
    return path[-1] == "epochs" and type(stated) is type(found) is int and abs(stated - found) <= found / 50


def _identity(item: Any) -> Any:
    if not isinstance(item, dict):
        return item
    return next((item[key] for key in (*_IDENTITIES, "row") if key in item), "entry")
