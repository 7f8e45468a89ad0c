"""A class so rare that accuracy says little."""

import numpy as np
from typing_extensions import TypedDict

from regreport.checks.finding import Finding, Limits, Status
from regreport.fitting.model import FittedModel

# Evenness is the rarest class's count over the mean count. With two classes, the limits are 10% and 2% of the rows.
LEAST_EVENNESS = Limits(caution=0.2, fail=0.04)
# With this many rows, a class can be learned however small its share.
ENOUGH_ROWS = 200

# Every field but `majority_share` describes the rarest class.
ClassBalanceEvidence = TypedDict(
    "ClassBalanceEvidence", {"class": str, "rows": int, "share": float, "majority_share": float}
)


def check_class_balance(model: FittedModel) -> Finding[ClassBalanceEvidence]:
    counts = np.bincount(model.study.y)
    rarest = int(counts.min())
    evenness = rarest / counts.mean()
    if evenness < LEAST_EVENNESS.fail and rarest < ENOUGH_ROWS:
        status = Status.FAIL
    elif evenness < LEAST_EVENNESS.caution:
        status = Status.CAUTION
    else:
        status = Status.PASS
    evidence: ClassBalanceEvidence = {
        "class": model.study.classes[int(counts.argmin())],
        "rows": rarest,
        "share": rarest / counts.sum(),
        "majority_share": counts.max() / counts.sum(),
    }
    return Finding(status, evidence=evidence)
