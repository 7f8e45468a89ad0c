"""The tables of scores, which the short forms share with the report."""

from collections.abc import Sequence

from regreport.report import words
from regreport.report.blocks import Table
from regreport.report.text import Text, say, strong
from regreport.results.records import Model, Part, Results

# By the loss that the models are compared on.
_METRICS = {"mse": ("mse", "rmse", "mae", "r2"), "log_loss": ("log_loss", "brier", "auc", "accuracy")}
_CHIEF_METRICS = {"mse": ("rmse", "r2"), "log_loss": ("log_loss", "auc")}


def model_cell(results: Results, name: str) -> Text:
    title = words.model_title(name)
    return strong(title) if name == results["recommended"] else title


def metrics(results: Results) -> Table:
    loss, parts = results["comparison"]["loss"], results["comparison"]["parts"]
    keys = _METRICS[loss]
    head = [say("tables.model")]
    head += [say("tables.metric", metric=key, name=words.metric_name(key)) for _ in parts for key in keys]
    groups = [(None, 1), *((say(f"names.part-{part}"), len(keys)) for part in parts)]
    rows = [[model_cell(results, model["name"]), *_scores(model, parts, keys)] for model in results["models"]]
    return Table(say(f"tables.scores-{loss}", target=words.predicted(results)), head, rows, groups=groups)


def short_metrics(results: Results) -> Table:
    """For a terminal, where a model goes by the name that options take."""
    parts, keys = results["comparison"]["parts"], _CHIEF_METRICS[results["comparison"]["loss"]]
    head = [say("tables.model")]
    names = [say("tables.short-metric", metric=key, name=words.metric_name(key)) for key in keys]
    head += [say(f"tables.short-head-{part}", metric=name) for part in parts for name in names]
    rows = []
    for model in results["models"]:
        name = f"{model['name']} *" if model["name"] == results["recommended"] else model["name"]
        rows.append([name, *_scores(model, parts, keys)])
    return Table(say("tables.short-scores"), head, rows)


def _scores(model: Model, parts: Sequence[Part], keys: Sequence[str]) -> list[Text]:
    if model["unavailable"]:
        return [words.unavailable(model)]
    return [words.metric(key, words.scores(model, part)[key]) for part in parts for key in keys]
