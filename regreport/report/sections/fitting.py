"""Over- and underfitting: what degree, penalty and more rows do to the error."""

from collections.abc import Iterator, Sequence
from functools import partial

from regreport.report.blocks import Block, Figure, Paragraph, Table
from regreport.report.charts.chart import MOST_PATHS, Chart, LearningCurve, Zone
from regreport.report.phrases import words
from regreport.report.text import Text, emphasis, say
from regreport.report.text.numbers import count, significant
from regreport.report.text.table_numbers import TableNumbers
from regreport.results.records import Model, Number, Results

# Held-out loss that is this many times the training loss leaves a gap that more rows would close.
_OPEN_GAP = 1.2


def fitting(results: Results) -> Iterator[Block]:
    polynomial = next((model for model in results["models"] if model["name"] == "polynomial"), None)
    penalized = [model for model in results["models"] if "penalized" in model]
    if polynomial:
        yield Paragraph(_degrees_tried(polynomial))
    yield Figure("complexity", partial(_with_shading, say("fitting.against-degree")))
    yield Figure("degrees", [say("fitting.degrees"), words.drawn_sample(results)])
    if polynomial:
        yield from _overfit(polynomial)
    penalties = say("fitting.penalties", given=results["settings"]["alpha"] is not None)
    yield Figure("penalties", partial(_with_shading, penalties))
    yield Figure("learning", partial(_learning_caption, results))
    if not penalized:
        return
    is_shortened = penalized[0]["penalized"]["terms"] > MOST_PATHS
    yield Figure(
        "paths", [say("fitting.paths"), say("fitting.largest-paths", count=MOST_PATHS) if is_shortened else None]
    )
    if "cv" in results["comparison"]["parts"]:
        yield _shrunk_coefficients(results, penalized)


def _degrees_tried(polynomial: Model) -> Text:
    if polynomial["params"].get("limit") == "no_room":
        return say("fitting.no-room")
    degrees = polynomial.get("degrees")
    if not degrees or len(degrees["terms"]) == 1:
        return None
    terms = say("fitting.terms", count=degrees["terms"][-1])
    tried = say("fitting.tried", degree=len(degrees["terms"]), terms=terms, products=degrees["has_products"])
    chosen = polynomial["params"]["degree"]
    return [tried, say("fitting.straight") if chosen == 1 else say("fitting.lowest-degree", degree=chosen)]


def _with_shading(caption: Text, charts: Sequence[Chart]) -> Text:
    is_shaded = any(isinstance(mark, Zone) for chart in charts for mark in chart.marks)
    return [caption, say("fitting.shaded") if is_shaded else None]


def _learning_caption(results: Results, charts: Sequence[Chart]) -> Text:
    last = charts[-1]
    assert isinstance(last, LearningCurve)
    has_gap = last.held_out_loss > _OPEN_GAP * last.training_loss
    verdict = say("fitting.gap" if has_gap else "fitting.no-gap", model=words.model(results, last.model))
    return [say("fitting.against-rows"), verdict]


def _overfit(polynomial: Model) -> Iterator[Block]:
    degrees = polynomial.get("degrees")
    if not degrees or not (overfit := degrees["overfit"]):
        return
    worse = say(
        "fitting.overfits",
        degree=overfit["degree"],
        error=significant(overfit["rmse"]),
        chosen_degree=polynomial["params"]["degree"],
        chosen_error=significant(overfit["chosen_rmse"]),
    )
    tamed = say(
        "fitting.penalties-tame",
        terms=say("fitting.terms", count=degrees["terms"][-1]),
        ridge_error=significant(overfit["ridge_rmse"]),
        lasso_error=significant(overfit["lasso_rmse"]),
        zeros=overfit["lasso_zeros"],
    )
    yield Paragraph([worse, tamed])
    yield Figure("tamed", say("fitting.tamed", degree=overfit["degree"]))


def _shrunk_coefficients(results: Results, penalized: Sequence[Model]) -> Table:
    comparison = results["comparison"]
    shown = list(penalized)
    # With three or more classes, the plain fit compares each with the first, and the penalized fits do not.
    is_comparable = len(results["data"]["classes"] or ()) <= 2
    # A model of counts has its coefficients on another scale than the penalized ones.
    unpenalized = comparison["plain"] if results["data"]["classes"] else "ols"
    if is_comparable and unpenalized in words.scored(results):
        shown.insert(0, words.named(results["models"], unpenalized))
    by_model = [_by_term(model) for model in shown]
    terms = comparison["largest_penalized_terms"]
    rows: list[list[Text]] = [
        [term, *(TableNumbers.of(results).value(found.get(term)) for found in by_model)] for term in terms
    ]
    zeros = [count(model["penalized"]["zeros"]) if "penalized" in model else "" for model in shown]
    rows.append([emphasis(say("fitting.zeros")), *zeros])
    total = penalized[0]["penalized"]["terms"]
    caption = say("fitting.coefficients", shortened=len(terms) < total, shown=len(terms), total=total)
    head = [say("fitting.head-term"), *(words.model_title(model["name"]) for model in shown)]
    return Table(caption, head, rows, narrow=True)


def _by_term(model: Model) -> dict[str, Number]:
    """Return the model's coefficients by term. With several classes, the keys are `term (class)`."""
    flat: dict[str, Number] = {}
    for name, value in (model["coefficients"] or {}).items():
        if isinstance(value, dict):
            flat |= {f"{term} ({name})": coefficient for term, coefficient in value.items()}
        else:
            flat[name] = value
    return flat
