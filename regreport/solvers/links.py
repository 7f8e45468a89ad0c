"""From a linear predictor to what it predicts."""

import numpy as np

from regreport.runtime.arrays import Matrix, Vector

# A step that overshoots, or a row far outside the data, stays finite, also when it is squared twice.
LARGEST_LOG = 150
# As in R: past this, a share would round to 0 or 1, and have no variance.
LARGEST_LOG_ODDS = 30


def rate_of(log_rate: Vector) -> Vector:
    return np.exp(np.clip(log_rate, -LARGEST_LOG, LARGEST_LOG))


def share_of(log_odds: Vector) -> Vector:
    return 1 / (1 + np.exp(-np.clip(log_odds, -LARGEST_LOG_ODDS, LARGEST_LOG_ODDS)))


def probabilities(scores: Matrix) -> Matrix:
    """Classes by rows, from scores of the same shape; a single row of scores is the second class's log odds."""
    if len(scores) == 1:
        # In place, as fits call this thousands of times.
        other, event = both = np.empty((2, *scores.shape[1:]))
        np.exp(np.minimum(-scores[0], 700), out=event)
        event += 1
        np.reciprocal(event, out=event)
        np.subtract(1, event, out=other)
        return both
    raised = np.exp(scores - scores.max(0))
    return raised / raised.sum(0)


# By a family's `scale`.
INVERSE_LINKS = {"log_rate": rate_of, "log_odds": share_of}
