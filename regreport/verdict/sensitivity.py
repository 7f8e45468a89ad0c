"""The main associations side by side under the reported model and each other."""

from collections.abc import Sequence
from dataclasses import dataclass

from regreport.data.terms import Feature
from regreport.results.records.verdict import MeanComparison
from regreport.results.views import is_clear
from regreport.verdict.changes import Change, Move, changes_of
from regreport.verdict.claims import Claim
from regreport.verdict.comparisons import compare, difference
from regreport.verdict.means import Means
from regreport.verdict.overlap import Overlap
from regreport.verdict.sizes import Size

_MOVED = 0.25


@dataclass(frozen=True)
class Cell:
    """One association under one fit. Both are None where that fit lacks the feature."""

    change: Change | None = None
    comparison: MeanComparison | None = None
    # Its interval excludes zero, on the side that the fit behind page one has.
    holds: bool = False


class Sensitivity:
    """Takes one fit at a time, so that no refit's rows need to be kept."""

    def __init__(self, claims: Sequence[Claim], reported: Overlap) -> None:
        self._claims = claims
        self.cells: dict[str, list[Cell]] = {claim.feature: [] for claim in claims}
        self.add(reported)

    def add(self, overlap: Overlap) -> None:
        for claim in self._claims:
            self.cells[claim.feature].append(_cell(overlap, claim))

    def lost_in(self, column: int) -> list[str]:
        """Those that hold in the reported model, and not in this one although it has them."""
        return [
            name for name, row in self.cells.items() if row[0].holds and row[column].change and not row[column].holds
        ]

    def moved_in(self, column: int) -> list[str]:
        """Those whose reported size lies outside this fit's interval, and well away from its size."""
        pairs = {name: (row[0].comparison, row[column].comparison) for name, row in self.cells.items()}
        return [
            name
            for name, (old, new) in pairs.items()
            if old and new and not (new["low"] or 0) <= difference(old) <= (new["high"] or 0)
            if abs(difference(new) - difference(old)) > _MOVED * abs(difference(old))
        ]


def _cell(overlap: Overlap, claim: Claim) -> Cell:
    name, size = claim.feature, claim.size
    if size is None or overlap.fit.exact or name not in overlap.fit.design.columns_of:
        return Cell()
    if (move := _as_read_by(overlap.fit.study.features[name], size)) is None:
        return Cell()
    direction = overlap.direction(name, claim.together_with)
    change = changes_of(overlap.fit, direction, [move]).get(move)
    comparison = compare(Means(overlap, direction, size.of_class), move) if change else None
    if not (change and comparison):
        return Cell()
    # Means that were moved to the rows have wider intervals, which say nothing against the association.
    is_certain = is_clear(comparison) or (size.follows_rows and overlap.fit.blocks == 1 and change.is_clear)
    return Cell(change, comparison, is_certain and difference(comparison) * size.difference > 0)


def _as_read_by(feature: Feature, size: Size) -> Move | None:
    """Codes can be levels in one model and numbers in another, and only one may have a level for gaps."""
    own, move = size.feature, size.move
    if feature.column.kind == own.column.kind != "category":
        return move
    texts = [own.column.text_of(value) for value in move]
    try:
        start, end = (feature.column.level_names.index(text) if feature.is_category else float(text) for text in texts)
    except ValueError:
        return None
    return start, end
