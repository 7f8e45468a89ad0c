"""The main associations side by side under the reported model and each other."""

from collections.abc import Sequence
from dataclasses import dataclass

from regreport.inference.fit import Fit
from regreport.verdict.changes import Change, changes_of, main_move


@dataclass(frozen=True)
class Cell:
    """One association under one fit. `change` is None where that fit lacks the feature."""

    change: Change | None
    # Its interval excludes zero, on the side that the fit behind page one has.
    holds: bool


class Sensitivity:
    """Takes one fit at a time, so that no refit's rows need to be kept."""

    def __init__(self, names: Sequence[str], reported: Fit, plain: Fit | None) -> None:
        """A feature that the reported model lacks is followed from the plain one."""
        self._moves: dict[str, tuple[tuple[float, float], Change, str]] = {}
        for name in names:
            source = reported if name in reported.strength else plain
            if source and name in source.strength and not source.exact and (move := main_move(source, name)):
                clearest = max(changes_of(source, name, [move]), key=lambda change: change.clarity)
                self._moves[name] = move, clearest, source.study.features[name].column.kind
        self.cells: dict[str, list[Cell]] = {name: [] for name in self._moves}
        self.add(reported)

    def add(self, fit: Fit | None) -> None:
        for name, (move, reference, kind) in self._moves.items():
            changes = []
            if fit and name in fit.strength and not fit.exact:
                changes = changes_of(fit, name, [_as_read_by(fit, name, move, reference, kind)])
            change = next((each for each in changes if each.of_class == reference.of_class), None)
            is_opposed = change and reference.is_clear and change.estimate * reference.estimate < 0
            self.cells[name].append(Cell(change, bool(change and change.is_clear and not is_opposed)))

    def lost_in(self, column: int) -> list[str]:
        """Those that hold in the reported model, and not in this one although it has them."""
        return [
            name for name, row in self.cells.items() if row[0].holds and row[column].change and not row[column].holds
        ]

    def moved_in(self, column: int) -> list[str]:
        """Those whose reported estimate lies outside this fit's interval."""
        pairs = {name: (row[0].change, row[column].change) for name, row in self.cells.items()}
        return [name for name, (old, new) in pairs.items() if old and new and not new.low <= old.estimate <= new.high]

    def is_reversed(self, name: str, column: int) -> bool:
        """Whether this fit clearly says the opposite of the reported model."""
        cell = self.cells[name][column] if name in self.cells else None
        return bool(cell and cell.change and cell.change.is_clear and not cell.holds)


def _as_read_by(fit: Fit, name: str, move: tuple[float, float], shown: Change, kind: str) -> tuple[float, float]:
    """Codes can be levels in one model and numbers in another."""
    column = fit.study.features[name].column
    if column.kind == kind:
        return move
    if column.kind == "number":
        return float(shown.start), float(shown.end)
    return move[0], move[0]
