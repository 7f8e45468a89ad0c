"""Parsing of numbers as people type them: `$1,250`, `(3,5)`, `1 234,5 €`, `−4.4%`."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regreport.reading.cells import normalized
from regreport.reading.marks import BODY, letters_for, matches, matches_among
from regreport.runtime.arrays import Mask, Vector

_CURRENCY = r"(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|INR|SEK|NOK|DKK|PLN|BRL|Rs\.?|Fr\.|kr\.?|元)"
_PLAIN = r"^-?\d[\d.,]*([eE][-+]?\d+)?$"


def _form(letters: str) -> str:
    return (
        rf"^(?P<open>\()?(?P<sign>[-+])? ?(?P<before>{_CURRENCY})? ?(?P<inner>[-+(])?"
        r"(?P<body>(?:[1-9]\d{0,2}(?:[ ']\d{3})+(?:[.,]\d+)?|[.,]?\d[\d.,]*)(?:[eE][-+]?\d+)?)(?P<early>[)-])? ?"
        rf"(?P<after>{_CURRENCY}|[%‰]|[{letters}°][{letters}°/]{{0,11}}[23]?)?(?P<close>\))?$"
    )


@dataclass(frozen=True)
class NumberForms:
    """Distinct cells split into digits, sign and unit, before the decimal mark is known."""

    bodies: pa.Array
    negative: Mask
    units: pa.Array
    fits: dict[str, Mask]

    @property
    def numeric(self) -> Mask:
        return self.fits["."] | self.fits[","]

    @property
    def ambiguous(self) -> Mask:
        return matches_among(self.bodies, self.fits["."] & self.fits[","], "[.,]")

    def proves(self, mark: str) -> Mask:
        return self.fits[mark] & ~self.fits["," if mark == "." else "."]

    def values(self, mark: str) -> Vector:
        """Parse the cells with this decimal mark, giving NaN where a cell is then not a number."""
        bodies = pc.if_else(pa.array(self.fits[mark]), self.bodies, None)
        bodies = pc.replace_substring(bodies, "," if mark == "." else ".", "")
        values = pc.replace_substring(bodies, ",", ".").cast(pa.float64()).to_numpy(zero_copy_only=False)
        return np.where(self.negative, -values, values)


def number_forms(texts: pa.Array) -> NumberForms:
    plain = matches(texts, _PLAIN)
    bodies = pc.if_else(pa.array(plain), texts, None)
    units = pc.if_else(pa.array(plain), pa.scalar("", texts.type), None)
    negative = np.zeros(len(texts), bool)
    letters = letters_for(texts)
    early_digit = rf"^[^{letters}]{{0,3}}[{letters}]{{0,3}}[^{letters}]{{0,3}}\p{{Nd}}"
    formatted = matches_among(texts, ~plain, early_digit + r"|^\p{Sc} ?-$|^- ?\p{Sc}$")
    if formatted.any():
        where = pa.array(formatted)
        formatted_bodies, negative[formatted], formatted_units = _by_shape(texts.filter(where))
        bodies = pc.replace_with_mask(bodies, where, formatted_bodies)
        units = pc.replace_with_mask(units, where, formatted_units)
    return NumberForms(bodies, negative, units, {mark: matches(bodies, BODY[mark]) for mark in BODY})


def _by_shape(texts: pa.Array) -> tuple[pa.Array, Mask, pa.Array]:
    """Split cells by their shape, such as `$0` or `-$0`: splitting is slow, and a million prices have few shapes."""
    shapes = pc.replace_substring_regex(texts, r"\d([\d.,]*\d)?", "0").dictionary_encode()
    bodies, negative, units = _take_apart(shapes.dictionary)
    spelled = shapes.dictionary.to_pylist() if len(shapes.dictionary) < 100 else ["00"]
    # Trimming leaves the digits only if each shape has a single run of them.
    if any(len(re.findall(r"\d", shape)) != 1 for shape in spelled) or not set(bodies.to_pylist()) <= {"0", None}:
        return _take_apart(texts)
    digits = pc.utf8_trim(texts, "".join(set("".join(spelled)) - {"0"}))
    is_number = bodies.is_valid().take(shapes.indices)
    return (pc.if_else(is_number, digits, None), negative[shapes.indices.to_numpy()], units.take(shapes.indices))


def _take_apart(texts: pa.Array) -> tuple[pa.Array, Mask, pa.Array]:
    if not pc.all(pc.string_is_ascii(texts)).as_py():
        # Normalising would turn the footnote in 12¹ into the number 121.
        texts = normalized(pc.replace_substring_regex(texts, r"(\d)\p{No}", r"\1^"), "NFKC")
        texts = pc.replace_substring(pc.replace_substring_regex(texts, "[−–‒]", "-"), "’", "'")
    # "2400,-" has no cents, and "$ -" is an accountant's zero.
    texts = pc.replace_substring_regex(texts, r"(\d)[.,]--?", r"\1")
    texts = pc.replace_substring_regex(texts, r"^(\p{Sc}) ?-$|^- ?(\p{Sc})$", r"\1\20")
    form = pc.extract_regex(texts, _form(letters_for(texts)))

    def joined(*parts: str) -> pa.Array:
        fields = (pc.struct_field(form, part) for part in parts)
        return pc.binary_join_element_wise(*fields, pa.scalar("", texts.type))

    signs = joined("open", "sign", "inner", "early", "close")
    valid_signs = pa.array(matches(signs, r"^([-+]|\(\))?$"))
    bodies = pc.replace_substring(pc.replace_substring(pc.struct_field(form, "body"), " ", ""), "'", "")
    return pc.if_else(valid_signs, bodies, None), matches(signs, "[-(]"), joined("before", "after")


def is_currency(unit: str) -> bool:
    return bool(matches(pa.array([unit]), f"^{_CURRENCY}$")[0])
