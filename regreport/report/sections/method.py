"""A paragraph that a paper could quote, and what is needed to run the analysis again."""

from collections.abc import Iterator

from regreport.prediction.models.base import NESTED_ROWS
from regreport.report import words
from regreport.report.blocks import Block, Command, Lines, Paragraph
from regreport.report.commands import command
from regreport.report.numbers import count, significant
from regreport.report.text import Text, commas, listing, say
from regreport.results.records import Results


def method(results: Results) -> Iterator[Block]:
    data, settings, versions = results["data"], results["settings"], results["versions"]
    release = say("method.release", version=versions["regreport"], seed=str(settings["seed"]))
    yield Paragraph([_fit(results), _errors(results), _comparison(results), _intervals(results), release])
    yield Command(command(settings, data["file"]))
    yield Lines(
        [
            say("method.file-hash", hash=data["sha256"]) if data["sha256"] else None,
            say("method.table-hash", hash=data["table_sha256"]),
            say("method.versions", versions=commas(f"{name} {version}" for name, version in versions.items())),
            say("method.verify"),
        ]
    )


def _fit(results: Results) -> Text:
    data, settings, inference = results["data"], results["settings"], results["inference"]
    if not inference:
        return None
    features = listing(data["features"], 12)
    if settings["degree"] > 1:
        features = say("method.with-powers", features=features, degree=settings["degree"])
    estimator = _estimator(results)
    if not inference["intercept"]:
        estimator = say("method.through-origin", estimator=estimator)
    key = "method.some-cases" if inference["rows"] < data["rows_read"] else "method.all-cases"
    return say(
        "method.regressed",
        target=words.fitted_target(results) if data["target_scale"] else data["target"],
        features=features,
        estimator=estimator,
        cases=say(key, used=inference["rows"], read=data["rows_read"]),
    )


def _estimator(results: Results) -> Text:
    if not (classes := results["data"]["classes"]):
        return say("method.weighted" if results["settings"]["weights"] else "method.ordinary")
    estimator = say("method.multinomial" if len(classes) > 2 else "method.logistic")
    return say("method.firth", estimator=estimator) if words.is_firth(results) else estimator


def _errors(results: Results) -> Text:
    inference, settings = results["inference"], results["settings"]
    if not inference or inference["exact"]:
        return None
    errors = say("method.errors", robust=words.robust_errors(results))
    if inference["robust_kind"] == "cluster":
        clusters, df = inference["clusters"], count(inference["robust_df"])
        errors = say("method.errors-cluster", errors=errors, clusters=clusters, group=settings["group"], df=df)
    elif inference["robust_kind"] == "hac":
        lags = say("method.lags", count=inference["hac_lags"])
        if (periods := inference["clusters"]) and periods < inference["rows"]:
            lags = say("method.lags-of-periods", lags=lags, periods=periods)
        errors = say("method.errors-hac", errors=errors, lags=lags)
    return say("method.reported", errors=errors, alpha=significant(1 - settings["level"], trim=True))


def _comparison(results: Results) -> Text:
    split, comparison = results["split"], results["comparison"]
    if not split["folds"]:
        return None
    design = [
        say("method.cross-validation", folds=split["folds"], rows=split["train_rows"]),
        say("method.split", kind=split["kind"]),
        say("method.nested") if split["train_rows"] <= NESTED_ROWS else None,
    ]
    steadier = say(f"method.steadier-than-{comparison['loss']}")
    return [
        say("method.compared", models=len(words.scored(results)), design=commas(design), steadier_loss=steadier),
        say("method.training-test") if comparison["training_test_rejects"] else None,
        say("method.held-out", rows=split["test_rows"]) if split["test_rows"] else None,
    ]


def _intervals(results: Results) -> Text:
    data, comparison = results["data"], results["comparison"]
    if data["classes"] or "cv" not in comparison["parts"]:
        return None
    if comparison["exact_intervals"]:
        return say("method.exact-intervals")
    return say("method.conformal-intervals", is_sampled=results["samples"]["subsample_rows"] < data["rows_used"])
