"""Conversion of text cells to the levels of a categorical column."""

import re
from collections.abc import Collection, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regreport.reading.cells import normalized
from regreport.reading.marks import MISSING_MARKS, matches
from regreport.reading.values.ranges import MOST_RANGES, in_order_of_ranges
from regreport.runtime.arrays import Indices, Vector

# A spelling with less than this share of its level's rows counts as a typo.
_OCCASIONAL = 0.12
_GENOTYPE = re.compile(r"(([a-z]\d?)[/|]?\2[-_/;]?)+")
_PLAIN_NUMBERS = (
    (r"^true$", "1"),
    (r"^false$", "0"),
    (r"^0+(\d+(\.\d+)?)$", r"\1"),
    (r"^(-?\d+)(?:\.0+|(\.\d*[1-9])0+)$", r"\1\2"),
)
# People type the initials of male, female, yes, no and true in either case.
_INITIALS = {"m", "f", "y", "n", "t"}
_REGIONS = {"EU", "APAC", "EMEA", "LATAM", "APJ", "MEA", "ANZ", "EUROPE", "ASIA", "AFRICA", "OCEANIA", "SOUTH AMERICA"}
_US_STATES = set(
    re.findall(
        "..", "AKALARAZCACOCTDCDEFLGAHIIAIDILINKSKYLAMAMDMEMIMNMOMSMTNCNDNENHNJNMNVNYOHOKORPAPRRISCSDTNTXUTVAVTWAWIWVWY"
    )
)


def tidied(texts: pa.Array) -> pa.Array:
    texts = normalized(texts, "NFC")
    if pc.any(pc.match_substring_regex(texts, r"[^ !-~]|  ")).as_py():
        texts = pc.replace_substring_regex(texts, r"\x1b\[[\d;]*m|[\x{200b}\x{feff}]", "")
        texts = pc.replace_substring_regex(texts, r"[\s\p{Z}\p{Cc}]+", " ")
    return pc.utf8_trim_whitespace(texts)


def level_keys(texts: pa.Array) -> pa.Array:
    """Return keys that are equal for spellings that differ only in case, spaces, letter width or a final period."""
    texts = normalized(texts, "NFKC")
    # "1 23" and "12 3" stay apart.
    texts = pc.replace_substring_regex(pc.utf8_lower(texts), r"(\d) (\d)", "\\1\x1f\\2")
    return pc.utf8_rtrim(pc.replace_substring(texts, " ", ""), ".")


def merge_spellings(texts: pa.Array, counts: Vector) -> tuple[pa.Array, Vector]:
    """Return the sorted levels, each in its commonest spelling, and each text's position among them."""
    keys = level_keys(texts).dictionary_encode()
    key_of = keys.indices.to_numpy()
    if len(keys.dictionary) < len(texts):
        key_of = _apart_by_case(texts, counts, key_of)
    alphabetical = pc.rank(texts, tiebreaker="first").to_numpy()
    order = np.lexsort((alphabetical, -counts, key_of))
    spellings = texts.take(order[np.flatnonzero(np.diff(key_of[order], prepend=-1))])
    if set(keys.dictionary[:3].to_pylist()) <= {"true", "false"}:
        spellings = pc.utf8_capitalize(spellings)
    position = pc.rank(spellings, tiebreaker="first").to_numpy().astype(float) - 1
    # The first level is the reference level, which NA or ? should not become just by sorting first.
    first = pc.utf8_lower(spellings.take(np.argsort(position)[:8])).to_pylist()
    marks = next((i for i, level in enumerate(first) if level not in MISSING_MARKS or level == "none"), 0)
    position = (position - marks) % max(len(position), 1)
    if len(spellings) <= MOST_RANGES:
        ordered = in_order_of_ranges(spellings.take(np.argsort(position)).to_pylist())
        position = np.array([ordered.index(level) for level in spellings.to_pylist()], float)
    return spellings.take(np.argsort(position)), position[key_of]


def _apart_by_case(texts: pa.Array, counts: Vector, key_of: Indices) -> Indices:
    """Return the keys renumbered, giving each spelling its own key where letter case tells levels apart."""
    shared = np.flatnonzero((np.bincount(key_of)[key_of] > 1) & matches(texts, r"^.{1,12}$"))
    groups: dict[int, dict[str, list[int]]] = {}
    for position, text in zip(shared.tolist(), texts.take(shared).to_pylist(), strict=True):
        groups.setdefault(key_of[position], {}).setdefault(text.replace(" ", "").rstrip("."), []).append(position)
    key_of, unused = key_of.copy(), int(key_of.max()) + 1
    for group in groups.values():
        if _is_case_meant({spelling: counts[positions].sum() for spelling, positions in group.items()}):
            for positions in list(group.values())[1:]:
                key_of[positions], unused = unused, unused + 1
    return key_of


def _is_case_meant(counts: Mapping[str, int]) -> bool:
    """Return whether spellings such as AA, Aa and aa are distinct codes rather than typos."""
    common = [spelling for spelling, count in counts.items() if count >= max(2, _OCCASIONAL * sum(counts.values()))]
    key = next(iter(counts)).lower()
    if _GENOTYPE.fullmatch(key):
        has_heterozygote = any(not (spelling.isupper() or spelling.islower()) for spelling in counts)
        return len(common) > 1 or (has_heterozygote and len(counts) > 2)
    if len(common) < 2 or key in _INITIALS:
        return False
    # Careless capitalisation does not produce aB or cDe, but it does produce longer words such as iPhone.
    is_irregular = any(each not in (each.lower(), each.upper(), each.capitalize()) for each in common)
    return len(key) == 1 or (is_irregular and len(key) <= 5)


def as_plain_numbers(texts: pa.Array) -> pa.Array:
    """Return keys like those of `level_keys`, but also equal for 000002, 2 and 2.0, and for True and 1."""
    keys = level_keys(texts)
    for pattern, replacement in _PLAIN_NUMBERS:
        keys = pc.replace_substring_regex(keys, pattern, replacement)
    return keys


def positions_among(texts: pa.Array, levels: pa.Array) -> Indices:
    """Return each text's position in `levels`, or -1. Match by spelling, else by the one level that it resembles."""
    found = pc.index_in(texts, levels)
    for keys_of in (level_keys, as_plain_numbers):
        if found.null_count:
            keys = keys_of(levels)
            repeats = pc.value_counts(keys)
            is_ambiguous = pc.is_in(keys, repeats.field("values").filter(pc.greater(repeats.field("counts"), 1)))
            found = pc.coalesce(
                found, pc.index_in(keys_of(texts), pc.if_else(is_ambiguous, None, keys), skip_nulls=True)
            )
    return found.fill_null(-1).to_numpy()


def is_na_a_code(others: Collection[str]) -> bool:
    """Return whether NA, given the column's other levels, means North America or Namibia."""
    names = {level.upper() for level in others}
    if names & {"NORTH AMERICA", "NAMIBIA", "NAM", "AMER", "AMERICAS"}:
        return False
    are_initials = len(names) > 1 and all(re.fullmatch("[A-Z]{2}", level) for level in others)
    is_other_scheme = names <= _US_STATES or all(set(name) <= set("ACGT") for name in names)
    return bool(names & _REGIONS) or (are_initials and not is_other_scheme)
