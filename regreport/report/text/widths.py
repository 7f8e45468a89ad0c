"""The width of text in ems, without a font."""

_NARROW, _WIDE = frozenset(" ,.:;()[]-/|!ijltfr\u00a0"), frozenset("mwMW%@")


def width_of(text: str) -> float:
    """Estimate a text's width in ems of a Times-like face, never falling far short."""
    return sum(
        0.3
        if c in _NARROW
        else 0.85
        if c in _WIDE
        else 0.68
        if c.isupper() or c in "−+<>"
        else 1.0
        if c > "\u2e7f"
        else 0.5
        for c in text
    )
