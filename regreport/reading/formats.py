"""Which reader a path gets, and the files that a folder stands for."""

import hashlib
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from regreport.errors import InputError, OutputError
from regreport.reading.raw import Batch, Cells, RawTable, Request, text_array

_TEXT = (".csv", ".tsv", ".txt", ".tab", ".dat", ".psv")
_READERS = {
    **dict.fromkeys(_TEXT, "delimited.read_delimited"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "workbook.read_workbook"),
    **dict.fromkeys((".parquet", ".pq"), "frames.read_parquet"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "frames.read_json"),
    **dict.fromkeys((".dta", ".sav", ".zsav", ".sas7bdat", ".xpt"), "frames.read_statistical"),
}
_NOT_TABLES = (".zip", ".pdf", ".docx", ".rds", ".rdata", ".pkl", ".feather", ".bz2", ".xz", ".zst", ".numbers")


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def files_of(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise InputError(f"{path} is not a regular file." if path.exists() else f"{path} does not exist.")
    found = [
        file
        for file in sorted(path.rglob("*"))
        if _READERS.get(_suffix(file), "").endswith(("delimited", "parquet"))
        and file.is_file()
        and not any(part.startswith((".", "_")) for part in file.relative_to(path).parts)
    ]
    # A README.txt beside the tables is not one of them.
    files = [file for file in found if _suffix(file) != ".txt"] or found
    if not files:
        raise InputError(f"The folder {path} holds no CSV or Parquet files.")
    return files


def sha256_of(files: list[Path]) -> str:
    """A file's SHA-256; for several, that of their digests in order."""
    digests = []
    for path in files:
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").hexdigest())
    return digests[0] if len(digests) == 1 else hashlib.sha256("".join(digests).encode()).hexdigest()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Readers' libraries each have their own errors for a damaged file."""
    try:
        yield
    except (InputError, OutputError):
        raise
    except Exception as error:
        from_library = type(error).__module__.split(".")[0] not in ("builtins", "regreport")
        if not (from_library or isinstance(error, OSError | EOFError | ValueError | RecursionError | zlib.error)):
            raise
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        raise InputError(f"{path.name} cannot be read as a {_suffix(path) or 'text'} file: {cause}") from error


def open_file(path: Path, request: Request, root: Path) -> RawTable:
    if _suffix(path) in _NOT_TABLES:
        raise InputError(f"{path.name}: this format is not supported. Unpack it, or save the table as CSV.")
    module, function = _READERS.get(_suffix(path), _READERS[".csv"]).split(".")
    read: Callable[[Path, Request], RawTable] = getattr(import_module(f"regreport.reading.{module}"), function)
    with _explained(path):
        if not path.stat().st_size:
            raise InputError(f"{path.name} is empty.")
        raw = read(path, request)
    # Partitioned datasets keep columns in their folders' names: year=2024/part-0.parquet.
    folders = (part.split("=", 1) for part in path.relative_to(root).parts[:-1] if "=" in part)
    partition = {name: value for name, value in folders if name not in raw.names}

    def batches() -> Iterator[Batch]:
        with _explained(path):
            for batch in raw.batches:
                extra = [Cells(text=text_array([value] * len(batch.lines))) for value in partition.values()]
                yield Batch([*batch.columns, *extra], batch.lines)

    return replace(raw, names=[*raw.names, *partition], batches=batches())
