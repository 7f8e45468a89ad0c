"""The foot of page one: a figure of the main finding, and the checks at a glance."""

from regreport.checks import OF_PREDICTIONS
from regreport.report import words
from regreport.report.blocks import Figure, Table
from regreport.report.charts.chart import MOST_LEAD_LEVELS
from regreport.report.figures import lead_kind, main_claim
from regreport.report.findings import result
from regreport.report.sections.effect import lead_caption
from regreport.report.text import Text, emphasis, say
from regreport.results.records import Claim, Results
from regreport.results.views import as_compared, as_reported, decisions_of


def checks_at_a_glance(results: Results, caption: Text = None) -> Table:
    rows: list[list[Text]] = []
    # Where the reported model does not predict, these checks must not pass for its own.
    apart = () if results["reported"]["is_compared"] else OF_PREDICTIONS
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
        return Figure("lead", _fit(reported, claim) if kind == "fit" else _rows(reported, claim))
    return Figure("lead", _predictions(as_compared(results)))


def _sole_fit(results: Results) -> Text:
    data = results["data"]
    if data["classes"]:
        return say("summary.sole-probability", feature=data["sole_feature"])
    key = "summary.sole-mean" if results["scale"] in ("log_rate", "log_odds") else "summary.sole-fit"
    outliers = say("summary.outliers-drawn") if decisions_of(results, "outliers") else None
    return [say(key, level=words.level(results)), outliers, words.drawn_sample(results)]


def _fit(results: Results, claim: Claim) -> Text:
    data, feature = results["data"], claim["feature"]
    subject = say("summary.probability", event=words.event(results)) if data["classes"] else words.target_label(results)
    has_others = len(data["features"]) > 1 or bool(words.absorbed(results))
    values = {"subject": subject, "feature": feature, "level": words.level(results), "has_others": has_others}
    sentences: list[Text] = [
        say("summary.fit-by-level" if claim["kind"] == "levels" else "summary.fit-along", **values)
    ]
    if words.named(data["columns"], feature).get("summary", {}).get("levels", 0) > MOST_LEAD_LEVELS:
        sentences.append(say("summary.commonest-levels", count=MOST_LEAD_LEVELS))
    if results["family"] == "gaussian" and claim["kind"] != "interaction":
        sentences += [say("summary.partial-residuals", has_others=has_others), words.drawn_sample(results)]
    return sentences


def _rows(results: Results, claim: Claim) -> Text:
    if results["data"]["classes"]:
        return say("summary.shares", feature=claim["feature"])
    observed = say("summary.observed", target=words.fitted_target(results), feature=claim["feature"])
    return [observed, words.drawn_sample(results)]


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
