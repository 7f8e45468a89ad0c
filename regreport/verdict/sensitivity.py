"""The main associations side by side under the plain fit and each remedy's."""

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

    def __init__(self, names: Sequence[str], reading: Fit, plain: Fit | None) -> None:
        self._moves: dict[str, tuple[tuple[float, float], Change]] = {}
        for name in names:
            source = reading if name in reading.strength else plain
            if source and (move := main_move(source, name)):
                self._moves[name] = move, max(changes_of(source, name, [move]), key=lambda change: change.clarity)
        self.cells: dict[str, list[Cell]] = {name: [] for name in self._moves}
        self.add(plain)

    def add(self, fit: Fit | None) -> None:
        for name, (move, reference) in self._moves.items():
            changes = changes_of(fit, name, [move]) if fit and name in fit.strength and not fit.exact else []
            change = next((each for each in changes if each.of_class == reference.of_class), None)
            is_opposed = change and reference.is_clear and change.estimate * reference.estimate < 0
            self.cells[name].append(Cell(change, bool(change and change.is_clear and not is_opposed)))

    def lost_in(self, column: int) -> list[str]:
        """Those that hold in the plain fit, and not in this one although it has them."""
        return [
            name for name, row in self.cells.items() if row[0].holds and row[column].change and not row[column].holds
        ]

    def moved_in(self, column: int) -> list[str]:
        """Those whose plain estimate lies outside this fit's interval."""
        pairs = {name: (row[0].change, row[column].change) for name, row in self.cells.items()}
        return [name for name, (old, new) in pairs.items() if old and new and not new.low <= old.estimate <= new.high]

    def is_reversed(self, name: str) -> bool:
        """Whether the plain fit clearly says the opposite of the fit behind page one."""
        plain = self.cells[name][0] if name in self.cells else None
        return bool(plain and plain.change and plain.change.is_clear and not plain.holds)
