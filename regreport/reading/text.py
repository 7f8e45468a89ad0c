"""A text file, plain or gzipped, as blocks of whole lines."""

import gzip
import io
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

from charset_normalizer import from_bytes

from regreport.errors import InputError
from regreport.reading import limits

BLOCK_CHARACTERS = 2**23
_SAMPLE_BYTES = 2**22
_LONGEST_QUOTED_CELL_LINES = 1000


def _open(path: Path) -> IO[bytes]:
    return cast(IO[bytes], gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb"))


def detect_encoding(path: Path) -> str:
    with _open(path) as file:
        sample = file.read(_SAMPLE_BYTES)
        # A long file's sample ends on a whole line, and on a whole UTF-16 unit.
        if rest := file.readline(_SAMPLE_BYTES):
            sample += rest + b"\n" * (len(rest) % 2)
    # Tables of digits and signs look messy to the library in any encoding; bytes are not valid UTF-8 by accident.
    ranked = from_bytes(sample, cp_isolation=["utf_8", "utf_16", "gb18030", "cp1252"], threshold=1)
    best = max(ranked, key=lambda match: match.encoding == "utf_8", default=None)
    if best is None:
        raise InputError(
            f"{path.name} is not text in UTF-8, UTF-16, GBK or Windows-1252. If it is text, give --encoding."
        )
    return best.encoding


def text_blocks(path: Path, encoding: str) -> Iterator[str]:
    """Blocks that end at a line end outside quotation marks. Every line end becomes a line feed."""
    unpacked, allowed = 0, max(limits.FREE_GZIP_BYTES, limits.MAX_GZIP_RATIO * path.stat().st_size)
    try:
        with io.TextIOWrapper(_open(path), encoding=encoding) as file:
            # The first block is short: it shows the layout, and may be all that is needed.
            while block := file.read(BLOCK_CHARACTERS if unpacked else BLOCK_CHARACTERS // 16):
                lines = [block, _line(file, path)]
                quotes = (block.count('"') if '"' in block else 0) + lines[1].count('"')
                while quotes % 2 and lines[-1] and len(lines) < _LONGEST_QUOTED_CELL_LINES:
                    lines.append(_line(file, path))
                    quotes += lines[-1].count('"')
                unpacked += len(block)
                if unpacked > allowed:
                    raise InputError(
                        f"{path.name} unpacks to over {limits.MAX_GZIP_RATIO} times its size, which is "
                        "the limit. If it is a real table, unpack it first."
                    )
                # Fixed-width exports pad text with NUL.
                yield "".join(lines).replace("\0", "").removeprefix("\ufeff")
    except UnicodeError as error:
        raise InputError(f"{path.name} is not {encoding} throughout. Give its --encoding.") from error
    except LookupError as error:
        raise InputError(f'--encoding: "{encoding}" is not a text encoding. Try utf-8 or cp1252.') from error


def _line(file: IO[str], path: Path) -> str:
    line = file.readline(limits.MAX_LINE_CHARACTERS)
    if len(line) == limits.MAX_LINE_CHARACTERS:
        raise InputError(f"{path.name} has a line past the limit of {len(line):,} characters.")
    return line
