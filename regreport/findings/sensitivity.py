"""The main associations side by side, under the reported model and each alternative."""

from collections.abc import Sequence

from regreport.data.terms import Feature
from regreport.findings.claims import Claim
from regreport.findings.records import AssociationInFit
from regreport.fitting.comparisons.changes import Move, changes_of
from regreport.fitting.comparisons.mean_comparisons import compare, difference
from regreport.fitting.comparisons.means import Means
from regreport.fitting.comparisons.overlap import Overlap
from regreport.fitting.comparisons.records import is_clear
from regreport.fitting.comparisons.size import Size

_MOVED = 0.25


_LACKING = AssociationInFit(change=None, comparison=None, holds=False)


class Sensitivity:
    """A table of claims by fits. It takes one fit at a time, so that no refit's rows need to be kept."""

    def __init__(self, claims: Sequence[Claim], reported: Overlap) -> None:
        self._claims, self._equations = claims, reported.fit.blocks
        self.cells: dict[str, list[AssociationInFit]] = {claim.feature: [] for claim in claims}
        self.add(reported)

    def add(self, overlap: Overlap) -> None:
        # A multinomial model gives the probability of one level, and an ordinal one that of reaching it.
        is_comparable = overlap.fit.blocks == self._equations
        for claim in self._claims:
            self.cells[claim.feature].append(_cell(overlap, claim) if is_comparable else _LACKING)

    def lost_in(self, column: int) -> list[str]:
        """Return the features whose claims hold in the reported model but not in this fit, although it has them."""
        return [
            name
            for name, row in self.cells.items()
            if row[0]["holds"] and row[column]["change"] and not row[column]["holds"]
        ]

    def moved_in(self, column: int) -> list[str]:
        """Return the features whose reported size lies outside this fit's interval, and far from its estimate."""
        pairs = {name: (row[0]["comparison"], row[column]["comparison"]) for name, row in self.cells.items()}
        return [
            name
            for name, (old, new) in pairs.items()
            if old and new and not (new["low"] or 0) <= difference(old) <= (new["high"] or 0)
            if abs(difference(new) - difference(old)) > _MOVED * abs(difference(old))
        ]


def _cell(overlap: Overlap, claim: Claim) -> AssociationInFit:
    name, size = claim.feature, claim.size
    if size is None or overlap.fit.exact or name not in overlap.fit.design.columns_of:
        return _LACKING
    if (move := _recoded_move(overlap.fit.study.features[name], size)) is None:
        return _LACKING
    direction = overlap.direction(name, claim.together_with)
    change = changes_of(overlap.fit, direction, [move]).get(move)
    comparison = compare(Means(overlap, direction, size.of_class), move) if change else None
    if not (change and comparison):
        return _LACKING
    # Means corrected for lack of fit have wider intervals, which say nothing against the association.
    is_certain = is_clear(comparison) or (size.follows_rows and overlap.fit.blocks == 1 and is_clear(change))
    return AssociationInFit(
        change=change, comparison=comparison, holds=is_certain and difference(comparison) * size.difference > 0
    )


def _recoded_move(feature: Feature, size: Size) -> Move | None:
    """Recode a size's move for another model, or return None. Models can differ on levels, including one for gaps."""
    own, move = size.feature, size.move
    if feature.column.kind == own.column.kind != "category":
        return move
    texts = [own.column.text_of(value) for value in move]
    try:
        start, end = (feature.column.level_names.index(text) if feature.is_category else float(text) for text in texts)
    except ValueError:
        return None
    return start, end
