"""The section on how each descent solver fared."""

from collections.abc import Iterator, Sequence

from regreport.report.blocks import Block, Figure, Group, Paragraph
from regreport.report.charts.chart import Chart
from regreport.report.phrases import words
from regreport.report.text import Text, capitalised, phrases, say
from regreport.report.text.numbers import given, share, significant
from regreport.results.records import Model, Results


def solvers(results: Results) -> Iterator[Block]:
    runs = [_run(results, model) for model in results["models"] if "converged" in model["params"]]
    if runs:
        yield Group([Paragraph([say("solvers.purpose"), *runs]), Figure("solvers", _caption)])
    compared = [model for model in results["models"] if "rates" in model]
    for model in compared:
        yield Paragraph(_rates(results, model))
    if compared:
        yield Figure("rates", say("solvers.rates"))


def _rates(results: Results, model: Model) -> Text:
    first = given(model["params"]["learning_rate"])
    sentences = [say("solvers.rates-tried", solver=words.model(results, model["name"]), first=first)]
    for run in model["rates"]:
        rate, epochs = given(run["learning_rate"]), say("solvers.epochs", count=run["epochs"])
        sentences.append(say(f"solvers.rate-{run['pace']}", rate=rate, epochs=epochs, converged=run["converged"]))
    return sentences


def _run(results: Results, model: Model) -> Text:
    params = model["params"]
    solver = capitalised(words.model(results, model["name"]))
    rate = significant(params["learning_rate"], trim=True)
    if params["diverged"]:
        return say("solvers.diverged", solver=solver, rate=rate)
    settings = [say("solvers.rate", rate=rate)]
    if params["schedule"] == "invscaling":
        settings.append(say("solvers.falling"))
    if params["momentum"]:
        settings.append(say("solvers.momentum", momentum=share(params["momentum"], 2)))
    if params["batch_size"] and params["batch_size"] > 1:
        settings.append(say("solvers.batches", size=params["batch_size"]))
    key = "solvers.converged" if params["converged"] else "solvers.not-converged"
    return say(key, solver=solver, epochs=params["epochs"], settings=phrases(settings))


def _caption(charts: Sequence[Chart]) -> Text:
    return say("solvers.loss-and-coefficients" if len(charts) > 1 else "solvers.loss")
