"""The choices of what to draw, on which a chart and its caption must agree."""

from typing import Literal, NamedTuple

from regreport.report.phrases import words
from regreport.results.records import Claim, Model, Part, Results
from regreport.results.views import decisions_of

Lead = Literal["effect", "sole_fit", "means", "predictions"]
_MOST_SYMPTOMS = 3
MOST_CURVES = 12


class Symptom(NamedTuple):
    """A plot of the plain model that shows why a decision was taken."""

    kind: Literal["size", "leak", "spread", "outliers", "shape"]
    # The x-axis shows this column, or the fitted values if it is None.
    column: str | None = None


def main_claim(results: Results) -> Claim | None:
    drawn = (claim for claim in results["claims"] if claim["kind"] != "identity")
    return next((claim for claim in drawn if "unsized" not in claim["caveats"]), None)


def lead_kind(reported: Results) -> Lead | None:
    """Choose page one's figure: the main finding if there is one, and otherwise the predictions."""
    if words.is_survival(reported):
        return None
    if reported["effects"]:
        return "effect"
    claim = main_claim(reported)
    if (
        reported["data"]["sole_feature"]
        and reported["verdict"]["estimable"]
        and not (claim and claim["kind"] == "unit")
    ):
        return "sole_fit"
    return "means" if claim else "predictions"


def drawn_part(results: Results) -> Part | None:
    """Return the held-out part whose predictions are drawn beside the models' errors."""
    parts = results["comparison"]["parts"]
    return next((part for part in reversed(parts) if part != "train"), None)


def drawn_additive(results: Results) -> Model | None:
    """Return the additive model if it is recommended, requested, or finds a shape that the plain model misses."""
    model = next((each for each in results["models"] if "additive" in each), None)
    if model is None:
        return None
    is_asked_for = bool({"additive", "all"} & set(results["settings"]["models"]))
    findings = [check for check in results["checks"] if check["status"] in ("caution", "fail")]
    is_missed = any(check["id"] == "underfitting" and check["evidence"]["best"] == "additive" for check in findings)
    return model if results["recommended"] == "additive" or is_asked_for or is_missed else None


def symptoms(results: Results) -> list[Symptom]:
    """Return the plots that show why decisions were taken. `results` must describe the plain model."""
    data = results["data"]
    has_residuals = results["inference"] is not None and not words.is_exact(results)
    found: list[Symptom] = []
    for decision in decisions_of(results):
        kind, subjects = decision["kind"], decision["subjects"]
        column = next((name for name in subjects if name in data["features"]), None)
        if kind in ("exposure", "trials", "leak") and column:
            found.append(Symptom("leak" if kind == "leak" else "size", column))
        elif not has_residuals or decisions_of(results, "frequency"):
            continue
        elif kind == "outliers":
            found.append(Symptom("outliers"))
        elif (kind in ("family", "failures") and not data["classes"]) or (
            kind == "logs" and data["target"] in subjects
        ):
            found.append(Symptom("spread"))
        elif (
            kind in ("logs", "codes", "curve") and column and words.named(data["columns"], column)["role"] == "numeric"
        ):
            found.append(Symptom("shape", column))
    if Symptom("outliers") in found:
        # The outlier plot and the spread plot are the same plot.
        found = [each for each in found if each.kind != "spread"]
    return list(dict.fromkeys(found))[:_MOST_SYMPTOMS]
