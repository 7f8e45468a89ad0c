"""A target that was computed from a few columns, with weights that are no whole numbers."""

from collections.abc import Iterator

import numpy as np

from regreport.checks.finding import Relation
from regreport.checks.identities import ROUNDING, Derived, Equation, Term, numeric_terms, searched_target
from regreport.data.study import Study

_MOST_TERMS, _ROWS_PER_TERM = 6, 5
# A fit that leaves less of the variance is exact, and is reported as such with its terms in it.
_UNROUNDED = 1e-24


def weighted_sums(study: Study) -> Iterator[Derived]:
    """Terms enter one at a time until only rounding is left. A formula in all the features is the model itself."""
    target, terms = searched_target(study), numeric_terms(study)
    terms = [term for term in terms if np.isfinite(term.values).all() and np.ptp(term.values)]
    y, chosen = target.values, list[Term]()
    left = np.array([each.values - each.values.mean() for each in (*terms, target)])
    sizes = np.square(left).sum(1)
    for _ in range(min(_MOST_TERMS, len(terms), len(y) // _ROWS_PER_TERM)):
        squares = np.square(left[:-1]).sum(1)
        gains = (left[:-1] @ left[-1]) ** 2 / np.where(squares > 1e-12 * sizes[:-1], squares, np.inf)
        if not gains[best := int(gains.argmax())]:
            return
        chosen.append(terms[best])
        left -= np.outer(left @ left[best] / squares[best], left[best])
        if left[-1] @ left[-1] < ROUNDING * sizes[-1] and _equation(target, chosen).share == 1:
            break
    else:
        return
    if left[-1] @ left[-1] < _UNROUNDED * sizes[-1]:
        return
    for term in list(chosen):
        # An early term can have stood in for later ones.
        if (rest := [each for each in chosen if each is not term]) and _equation(target, rest).share == 1:
            chosen = rest
    if 1 < len(chosen) < len(study.features) and (found := _equation(target, chosen)).holds:
        names = [term.name for term in found.terms]
        # Its weights are estimates, and are shown to a few digits.
        relation = Relation(kind="about", subject=target.name, formula=found.formula(), columns=names)
        yield Derived("sum", names, relation | {"leading": found.leading()})


def _equation(target: Term, terms: list[Term]) -> Equation:
    X, y = np.column_stack([term.values for term in terms]), target.values
    weights = np.linalg.lstsq(X - X.mean(0), y - y.mean())[0]
    weighted = [Term(term.name, term.values, weight) for term, weight in zip(terms, weights, strict=True)]
    return Equation(target, weighted, is_product=False)
