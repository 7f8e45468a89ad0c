"""The foot of page one: a figure of the main finding, and the checks at a glance."""

from regreport.prediction.checks import PREDICTION_CHECKS
from regreport.report.blocks import Figure, Table
from regreport.report.phrases import words
from regreport.report.phrases.checks import result
from regreport.report.sections.effect import lead_caption
from regreport.report.sections.figures import lead_kind, main_claim
from regreport.report.text import Text, emphasis, say
from regreport.results.records import Claim, Results
from regreport.results.views import as_compared, as_reported, decisions_of


def checks_at_a_glance(results: Results, caption: Text = None) -> Table:
    rows: list[list[Text]] = []
    # When another model makes the predictions, the prediction checks must not read as the reported model's.
    apart = () if results["reported"]["is_compared"] else PREDICTION_CHECKS
    checks = as_reported(results)["checks"]
    first_apart = next((check for check in checks if check["id"] in apart), None)
    for check in checks:
        if check is first_apart:
            rows.append([emphasis(say("tables.of-predictions"))])
        rows.append([words.check_name(check["id"]), result(results, check)])
    head = say("tables.check-of-reported" if decisions_of(results) else "tables.check")
    return Table(caption, [head, say("tables.result")], rows, text_columns=(0, 1))


def lead_figure(results: Results) -> Figure:
    reported = as_reported(results)
    kind, claim = lead_kind(reported), main_claim(reported)
    if kind == "effect":
        return Figure("lead", lead_caption(reported))
    if kind == "sole_fit":
        return Figure("lead", _sole_fit(reported))
    if claim:
        return Figure("lead", _means(reported, claim))
    return Figure("lead", _predictions(as_compared(results)))


def _sole_fit(results: Results) -> Text:
    data = results["data"]
    if data["classes"]:
        return say("summary.sole-probability", feature=data["sole_feature"])
    key = "summary.sole-mean" if results["scale"] in ("log_rate", "log_odds") else "summary.sole-fit"
    outliers = say("summary.outliers-drawn") if decisions_of(results, "outliers") else None
    return [say(key, level=words.level(results)), outliers, words.drawn_sample(results)]


def _means(results: Results, claim: Claim) -> Text:
    data, values = results["data"], {"feature": claim["feature"], "level": words.level(results)}
    of_class = next((each["of_class"] for each in claim["comparisons"]), None)
    if data["classes"]:
        subject: Text = say("summary.probability", event=words.event(results, of_class))
    else:
        subject = words.target_label(results)
    if claim["kind"] == "unit":
        return say(
            "summary.means-by-calendar" if "calendar" in claim else "summary.means-by-unit",
            subject=subject,
            feature=claim["feature"],
        )
    is_adjusted = claim["adjusted"] and (
        len(data["features"]) > 1 + len(claim["together_with"]) or bool(words.absorbed(results))
    )
    key = "summary.means-by-level" if claim["kind"] == "levels" else "summary.means-along"
    return [
        say(key, subject=subject, is_adjusted=is_adjusted, **values),
        None if claim["partner"] else say("summary.observed-means"),
    ]


def _predictions(results: Results) -> Text:
    data, comparison = results["data"], results["comparison"]
    caption = say(
        f"summary.predictions-{results['task']}",
        target=words.quotient(results) or data["target"],
        classes=len(data["classes"] or ()),
        model=words.model(results, comparison["featured"]),
        basis=words.basis(results, comparison["quoted_part"]),
    )
    return [caption, None if data["classes"] else words.drawn_sample(results)]
