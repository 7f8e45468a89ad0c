"""A model, said in the names of columns and without any data."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class ModelSpec:
    """Each field is the option of the same name, so that every spec has a command that fits it."""

    # The response, and so the family. A formula names the target and its scale itself.
    target: str | None = None
    task: str | None = None
    # The terms.
    formula: str | None = None
    features: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    reference: Mapping[str, str] = field(default_factory=dict)
    degree: int = 1
    intercept: bool = True
    # The rows that are left out.
    drop_rows: tuple[str, ...] = ()
    drop_duplicates: bool = False
    # The size of a row.
    weights: str | None = None
    # The errors.
    group: str | None = None
    time: str | None = None
