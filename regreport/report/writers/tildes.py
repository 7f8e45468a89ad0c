"""At the size of text, a formula's tilde passes for a minus. The stylesheet enlarges those that are marked."""

import re

_TILDE = re.compile(r"(?<!\S)~(?!\S)")


def with_tildes_marked(escaped: str) -> str:
    return _TILDE.sub('<span class="tilde">~</span>', escaped)
