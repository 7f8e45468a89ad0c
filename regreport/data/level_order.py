"""The order of levels that are the words of a rating scale, or bands of a number."""

import re
from collections.abc import Sequence

from regreport.reading.values.ranges import in_order_of_ranges, is_range

# Each scale gives its words from the lowest step to the highest, and its middle step is `_MIDDLE`.
_MIDDLE = (
    r"medium|med|m|mid|middle|moderate|average|normal|intermediate|neutral|neither.*|fair|ok|okay"
    r"|sometimes|occasionally|same|unchanged|中|中等|中度|一般|中立|有时"
)
_SCALES = (
    (r"lowest", r"low(er)?|低", r"high(er)?|高", r"highest"),
    (r"bottom", r"top"),
    (r"l", r"h"),
    (r"small|小", r"large|big|大"),
    (r"weak|弱", r"strong|强"),
    (r"negative|负面", r"positive|正面"),
    (r"disagree|不同意", r"agree|同意"),
    (r"(dis|un|not )satisfied|不满意", r"satisfied|满意"),
    (r"(un|not )likely", r"likely"),
    (r"(un|not )important|不重要", r"important|重要"),
    (r"(un|not )happy", r"happy"),
    (r"worse", r"better"),
    (r"terrible|awful", r"poor|bad|差", r"good|好|良好?", r"excellent|优秀?"),
    (r"none|normal|无", r"mild|slight|轻度?", r"severe|重度?", r"critical"),
    (r"never|从不", r"rarely|seldom|很少", r"often|frequently|经常", r"always|总是"),
)
_FURTHER, _NEARER = r"very|strongly|extremely|completely|非常|很", r"somewhat|slightly|fairly|mostly|比较|较"


def natural_order(levels: Sequence[str]) -> list[str] | None:
    """Return the levels from the lowest, or None unless every one has its own place on a single scale."""
    if len(levels) < 3:
        return None
    if all(map(is_range, levels)):
        # Bands that do not fit together are left as they are given.
        ascending = in_order_of_ranges(levels)
        return ascending if ascending == in_order_of_ranges(levels[::-1]) else None
    for scale in _SCALES:
        places = {_place(level, scale): level for level in levels}
        if None not in places and len(places) == len(levels):
            return [level for _, level in sorted(places.items())]
    return None


def _place(level: str, scale: Sequence[str]) -> float | None:
    text = re.sub(r"[\s_-]+", " ", level.casefold())
    for position, words in enumerate(scale):
        if found := re.fullmatch(f"(?:(?P<further>{_FURTHER})|(?P<nearer>{_NEARER}))? ?(?:{words})", text):
            step = position - len(scale) // 2 + (position >= len(scale) // 2)
            return step * (1.4 if found["further"] else 0.6 if found["nearer"] else 1)
    return 0 if re.fullmatch(_MIDDLE, text) else None
