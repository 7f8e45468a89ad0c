"""Arithmetic on pairs (high, low) of floats, which carry about 32 digits (Dekker, 1971)."""

from typing import Any

import numpy as np

from regreport.runtime.arrays import Vector

Pair = tuple[Any, Any]

_SPLITTER = 2.0**27 + 1


def exact_sum(a: Any, b: Any) -> Pair:
    total = a + b
    from_b = total - a
    return total, (a - (total - from_b)) + (b - from_b)


def _halves(a: Any) -> Pair:
    scaled = _SPLITTER * a
    high = scaled - (scaled - a)
    return high, a - high


def add(x: Pair, y: Pair) -> Pair:
    total, error = exact_sum(x[0], y[0])
    return exact_sum(total, error + (x[1] + y[1]))


def multiply(x: Pair, y: Pair) -> Pair:
    rounded = x[0] * y[0]
    (a, b), (c, d) = _halves(x[0]), _halves(y[0])
    error = ((a * c - rounded) + a * d + b * c) + b * d
    return exact_sum(rounded, error + (x[0] * y[1] + x[1] * y[0]))


def total(x: Pair) -> tuple[Vector, Vector]:
    """Return the sum over the first axis, by pairwise addition."""
    high, low = x
    while len(high) > 1:
        if len(high) % 2:
            high, low = (np.concatenate([part, np.zeros_like(part[:1])]) for part in (high, low))
        half = len(high) // 2
        high, low = add((high[:half], low[:half]), (high[half:], low[half:]))
    return high[0], low[0]
