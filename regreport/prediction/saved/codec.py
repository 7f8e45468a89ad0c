"""Frozen dataclasses to JSON and back, by their annotations, which alone say what can be built.

A dataclass is an object of its fields, and in a union of several, `type` is its entry in `TAGS`. A field's key is
its name, unless its metadata give a `key`: that is how a field is renamed. A field that is added later needs a default.
A dataclass may have a method `check`, which raises ValueError where fields that were read do not fit together.
"""

import math
from dataclasses import MISSING, Field, dataclass, fields, is_dataclass
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from regreport.data.design import Atom, Design, Term
from regreport.prediction.saved.tags import TAGS
from regreport.runtime.arrays import Vector

_ARRAY_TYPES: dict[str, Any] = {"float": np.float64, "int": np.int64, "bool": np.bool_}
_ARRAY_NAMES = {"f": "float", "i": "int", "u": "int", "b": "bool"}
_INFINITIES = ("inf", "-inf")
_HIGHEST_POWER = 1000


@dataclass(frozen=True)
class _Terms:
    """A design as it is stored. A term is a list of pairs: an atom's position, and its power."""

    atoms: tuple[Atom, ...]
    centres: tuple[float, ...]
    terms: tuple[tuple[tuple[int, int], ...], ...]

    def check(self) -> None:
        pairs = (pair for factors in self.terms for pair in factors)
        if not all(0 <= place < len(self.atoms) and 0 < power <= _HIGHEST_POWER for place, power in pairs):
            raise ValueError("a term has an unknown atom or an impossible power")


@dataclass(frozen=True, eq=False)
class _CentredDesign(Design):
    """A design that keeps the centres that the model was fitted with."""

    fitted_centres: tuple[tuple[Atom, float], ...] = ()

    @cached_property
    def centres(self) -> dict[Atom, float]:
        return dict(self.fitted_centres)


def to_json(value: Any, kind: Any) -> Any:
    if value is None:
        return None
    if options := _union_members(kind):
        if len(options) == 1:
            return to_json(value, options[0])
        own = next(option for option in options if isinstance(value, option))
        return {"type": TAGS[own], **to_json(value, own)}
    if kind == Vector:
        return {"type": _ARRAY_NAMES[value.dtype.kind], "shape": list(value.shape), "values": value.ravel().tolist()}
    if get_origin(kind) is tuple:
        return [to_json(each, own) for each, own in zip(value, _item_kinds(kind, len(value)), strict=True)]
    if kind is Design:
        return to_json(_terms_of(value), _Terms)
    if isinstance(kind, type) and is_dataclass(kind):
        return {key: to_json(getattr(value, field.name), own) for key, (field, own) in _fields(kind).items()}
    if kind is float:
        return str(float(value)) if math.isinf(value) else float(value)
    return kind(value) if kind in (int, bool) else value


def from_json(stored: Any, kind: Any, where: str) -> Any:
    """Build a `kind` from its JSON form, or raise a ValueError that locates the fault as a path from `where`."""
    if options := _union_members(kind):
        if stored is None and NoneType in get_args(kind):
            return None
        if len(options) == 1:
            return from_json(stored, options[0], where)
        own = next((each for each in options if TAGS[each] == _checked(stored, dict, where).get("type")), None)
        _require(own is not None, where, "is of an unknown type")
        return from_json({key: each for key, each in stored.items() if key != "type"}, own, where)
    if kind == Vector:
        return _array(_checked(stored, dict, where), where)
    if get_origin(kind) is tuple:
        kinds = _item_kinds(kind, len(_checked(stored, list, where)))
        _require(len(kinds) == len(stored), where, f"needs {len(kinds)} entries")
        return tuple(from_json(stored[place], own, f"{where}[{place}]") for place, own in enumerate(kinds))
    if get_origin(kind) is Literal:
        _require(stored in get_args(kind), where, "has an unknown value")
        return stored
    if kind is Design:
        return _design_of(from_json(stored, _Terms, where))
    if is_dataclass(kind):
        return _record(_checked(stored, dict, where), kind, where)
    if kind is float:
        is_finite = type(stored) in (int, float) and math.isfinite(stored)
        _require(is_finite or stored in _INFINITIES, where, "is not a number")
        return float(stored)
    if kind is Any and isinstance(stored, list | tuple):
        # A basis keeps its options in a `Node` as pairs.
        return tuple(map(tuple, stored))
    return stored if kind is Any else _checked(stored, kind, where)


def _require(holds: bool, where: str, problem: str) -> None:
    if not holds:
        raise ValueError(f"{where} {problem}")


def _checked(stored: Any, kind: type, where: str) -> Any:
    _require(type(stored) is kind, where, f"is not of type {kind.__name__}")
    return stored


@cache
def _union_members(kind: Any) -> list[Any]:
    """Return the members of a union other than None, or an empty list if `kind` is no union."""
    return [each for each in get_args(kind) if each is not NoneType] if get_origin(kind) in (Union, UnionType) else []


def _item_kinds(kind: Any, length: int) -> tuple[Any, ...]:
    kinds = get_args(kind)
    return kinds[:1] * length if kinds[-1] is Ellipsis else kinds


@cache
def _fields(kind: Any) -> dict[str, tuple[Field[Any], Any]]:
    """Return each field with its annotation, by its key in the file."""
    hints = get_type_hints(kind)
    return {field.metadata.get("key", field.name): (field, hints[field.name]) for field in fields(kind)}


def _record(stored: dict[str, Any], kind: Any, where: str) -> Any:
    kinds = _fields(kind)
    for name in stored:
        _require(name in kinds, where, f'has an unknown key, "{name[:40]}"')
    values = {}
    for key, (field, own) in kinds.items():
        _require(key in stored or field.default is not MISSING, where, f'lacks "{key}"')
        if key in stored:
            values[field.name] = from_json(stored[key], own, f"{where}.{key}")
    record = kind(**values)
    if hasattr(record, "check"):
        try:
            record.check()
        except ValueError as error:
            raise ValueError(f"in {where}, {error}") from error
    return record


def _array(stored: dict[str, Any], where: str) -> Vector:
    _require(stored.keys() == {"type", "shape", "values"} and stored["type"] in _ARRAY_TYPES, where, "is not an array")
    shape, values = from_json(stored["shape"], tuple[int, ...], f"{where}.shape"), np.array(stored["values"])
    _require(values.shape == (math.prod(shape),), where, "does not have the shape that it states")
    own = _ARRAY_TYPES[stored["type"]]
    is_sound = not values.size or (np.can_cast(values.dtype, own) and np.isfinite(values).all())
    _require(is_sound, where, f"holds something other than finite {stored['type']} values")
    return values.astype(own).reshape(shape)


def _terms_of(design: Design) -> _Terms:
    place = {atom: position for position, atom in enumerate(design.atoms)}
    terms = tuple(tuple((place[atom], power) for atom, power in term.factors) for term in design.terms)
    return _Terms(tuple(design.atoms), tuple(design.centres[atom] for atom in design.atoms), terms)


def _design_of(stored: _Terms) -> Design:
    terms = (Term(tuple((stored.atoms[place], power) for place, power in factors)) for factors in stored.terms)
    return _CentredDesign(tuple(terms), fitted_centres=tuple(zip(stored.atoms, stored.centres, strict=True)))
