"""Whether there are enough rows, and how many were lost to gaps."""

import numpy as np

from regreport.checks.finding import Facts, Finding, Status, graded, worst

# Rows per term (for classes, rows of the rarest class) below which to caution, and at which to fail.
ROWS_PER_TERM = {"regression": (8, 5), "classification": (5, 2)}
FEWEST_ROWS = (20, 8)
LOST_SHARES = (0.1, 0.25)


def check_sample_size(facts: Facts) -> Finding:
    study = facts.study
    design = facts.fit.design if facts.fit else study.design
    terms = len(design) - design.intercept
    rows = int(np.bincount(study.y).min()) if study.classes else len(study)
    caution, fail = ROWS_PER_TERM[study.task]
    status = Status.PASS
    if rows < caution * terms or len(study) < FEWEST_ROWS[0]:
        status = Status.FAIL if rows <= fail * terms or len(study) < FEWEST_ROWS[1] else Status.CAUTION
    reason = "no_fit" if facts.fit is None and not facts.separation else None
    return Finding(
        Status.FAIL if reason else status, reason, evidence={"rows": rows, "terms": terms, "per_term": rows / terms}
    )


def check_missing_data(facts: Facts) -> Finding:
    study = facts.study
    gaps = [note for note in study.dropped if note["kind"] == "missing"]
    lost = sum(note["count"] for note in gaps)
    share = lost / (lost + len(study))
    given_up = [name for name, reason in study.set_aside.items() if reason == "too many gaps"]
    counts = {name: study.table.columns[name].missing for note in gaps for name in note["columns"]}
    at_fault = [
        name for name in sorted(counts, key=lambda name: -counts[name]) if counts[name] >= max(counts.values()) / 4
    ]
    status = worst(graded(share, *LOST_SHARES), Status.FAIL if given_up else Status.PASS)
    evidence = {"lost": lost, "share": share, "columns": at_fault[:20], "given_up": given_up}
    return Finding(status, features=[*given_up, *at_fault] if status != Status.PASS else [], evidence=evidence)
