"""The blocks in which delimited text is parsed, and runs of them that can be read on their own."""

from collections.abc import Callable, Iterator

from regreport.reading.formats.text import Text
from regreport.reading.request import Part

PART_BLOCKS = 4


def _is_scrap(block: str, length_before: int) -> bool:
    """It joins the block before it, so that a file's notes stay with its last rows."""
    return len(block) < length_before // 8


def numbered_blocks(
    blocks: Iterator[str], line: int, trim_last: Callable[[str], str]
) -> Iterator[tuple[str, int, int]]:
    """Each block with its first line's number and its count of lines."""
    held = next(blocks, "")
    for block in blocks:
        if _is_scrap(block, len(held)):
            held += block
            continue
        count = held.count("\n")
        yield held, line, count
        held, line = block, line + count
    held = trim_last(held)
    yield held, line, held.count("\n")


def parts_of(text: Text) -> list[Part]:
    """Only a pass from the top can tell which line ends are inside quotation marks, and number the lines."""
    parts: list[Part] = []
    start = before = count = length = position = lines = 0
    for block, end in text.blocks_and_ends():
        if count >= PART_BLOCKS and not _is_scrap(block, length):
            parts.append(Part(start=start, count=count, before=before))
            start, before, count, length = position, lines, 0, 0
        count, length = count + 1, length + len(block)
        position, lines = end, lines + block.count("\n")
    return [*parts, Part(start=start, count=count, before=before, is_last=True)]
