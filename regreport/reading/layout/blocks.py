"""The blocks in which delimited text is parsed, and runs of them that can be read on their own."""

from collections.abc import Callable, Iterator

from regreport.reading.formats.text import Text
from regreport.reading.request import Part

PART_BLOCKS = 4


def _is_short_block(block: str, length_before: int) -> bool:
    """Return whether a block is short enough to join the one before, which keeps footnotes with the last rows."""
    return len(block) < length_before // 8


def numbered_blocks(
    blocks: Iterator[str], line: int, trim_last: Callable[[str], str]
) -> Iterator[tuple[str, int, int]]:
    """Yield each block with the number of its first line and its count of lines."""
    held = next(blocks, "")
    for block in blocks:
        if _is_short_block(block, len(held)):
            held += block
            continue
        count = held.count("\n")
        yield held, line, count
        held, line = block, line + count
    held = trim_last(held)
    yield held, line, held.count("\n")


def parts_of(text: Text) -> list[Part]:
    """Split the text into parts. Only a pass from the top can find the quoted line ends and number the lines."""
    parts: list[Part] = []
    start = before = count = length = position = lines = 0
    for block, end in text.blocks_and_ends():
        if count >= PART_BLOCKS and not _is_short_block(block, length):
            parts.append(Part(start=start, count=count, before=before))
            start, before, count, length = position, lines, 0, 0
        count, length = count + 1, length + len(block)
        position, lines = end, lines + block.count("\n")
    return [*parts, Part(start=start, count=count, before=before, is_last=True)]
