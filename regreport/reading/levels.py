"""Text cells as the levels of a category."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regreport.arrays import Vector
from regreport.reading.raw import normalized


def tidied(texts: pa.Array) -> pa.Array:
    texts = normalized(texts, "NFC")
    if pc.any(pc.match_substring_regex(texts, r"[^ !-~]|  ")).as_py():
        texts = pc.replace_substring_regex(texts, r"\x1b\[[\d;]*m|[\x{200b}\x{feff}]", "")
        texts = pc.replace_substring_regex(texts, r"[\s\p{Z}\p{Cc}]+", " ")
    return pc.utf8_trim_whitespace(texts)


def level_keys(texts: pa.Array) -> pa.Array:
    """Equal for spellings that differ only in case, spaces, letter width or a closing full stop."""
    texts = normalized(texts, "NFKC")
    # "1 23" and "12 3" stay apart.
    texts = pc.replace_substring_regex(pc.utf8_lower(texts), r"(\d) (\d)", "\\1\x1f\\2")
    return pc.utf8_rtrim(pc.replace_substring(texts, " ", ""), ".")


def merge_spellings(texts: pa.Array, counts: Vector) -> tuple[pa.Array, Vector]:
    """Sorted levels, each in its commonest spelling, and each text's position among them."""
    keys = level_keys(texts).dictionary_encode()
    key_of = keys.indices.to_numpy()
    alphabetical = pc.rank(texts, tiebreaker="first").to_numpy()
    order = np.lexsort((alphabetical, -counts, key_of))
    spellings = texts.take(order[np.flatnonzero(np.diff(key_of[order], prepend=-1))])
    if set(keys.dictionary[:3].to_pylist()) <= {"true", "false"}:
        spellings = pc.utf8_capitalize(spellings)
    position = pc.rank(spellings, tiebreaker="first").to_numpy().astype(float) - 1
    return spellings.take(np.argsort(position)), position[key_of]
