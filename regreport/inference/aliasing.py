"""Terms that earlier ones determine exactly."""

from regreport.data.chunks import Chunks
from regreport.data.design import Design
from regreport.data.summaries import Summaries
from regreport.solvers.least_squares import LeastSquares, least_squares


def without_aliased(chunks: Chunks, summaries: Summaries) -> tuple[Design, LeastSquares]:
    """The design that is left, and least squares on it."""
    while True:
        full, solution = summaries.design, least_squares(summaries[chunks.study.split.everything])
        if len(solution.kept) == len(full):
            return full, solution
        design = full.select(solution.kept)
        # Dropping x but not x² means that x can no longer be centred, and the columns change.
        if len(design) >= len(chunks.study) or summaries.holds(design):
            return design, solution
        summaries = Summaries.of(chunks, design)
