"""Page one's second paragraph: which model to predict with."""

from regreport.prediction.recommendation import CLEAR_SHARE
from regreport.report import words
from regreport.report.numbers import or_nan, percent, together
from regreport.report.text import Text, capitalised, say
from regreport.results.records import Part, Results

# A saving of this share of the loss is worth a mention, even if it is not clear.
_NOTABLE_SAVING = 0.05
_STRAIGHT_MODELS = ("ols", "lasso", "ridge", "elastic_net", "logistic")


def recommendation(results: Results) -> Text:
    if "cv" not in results["comparison"]["parts"]:
        return None
    best = results["recommended"]
    if best == "baseline":
        return _flexible_against_linear(results)
    model = say("recommendation.ols-in-full") if best == "ols" else words.model(results, best)
    return [
        say("recommendation.use", model=model),
        _reason(results),
        say("recommendation.weak-on-test") if _is_weak_on_test(results) else None,
        say("recommendation.refit-is-better") if _is_refit_better(results) else None,
        _flexible_against_linear(results),
    ]


def _loss(results: Results, name: str, part: Part = "cv") -> float:
    scores = words.scores(words.named(results["models"], name), part)
    return or_nan(scores[results["comparison"]["loss"]])


def _reason(results: Results) -> Text:
    best, plain = results["recommended"], results["comparison"]["plain"]
    loss = words.loss_name(results)
    if plain not in words.scored(results):
        return say("recommendation.no-plain-fit", plain=capitalised(words.plain_model(results)))
    if best != plain:
        gain = 1 - _loss(results, best) / _loss(results, plain)
        key = "recommendation.below-plain" if gain > 0 else "recommendation.above-plain"
        return say(key, loss=loss, gap=percent(abs(gain)), plain=words.plain_model(results))
    lowest = results["comparison"]["lowest_loss"] or best
    saving = 1 - _loss(results, lowest) / (_loss(results, best) or 1)
    if saving > _NOTABLE_SAVING:
        rival = capitalised(words.model(results, lowest))
        return say("recommendation.unclear-rival", rival=rival, gap=percent(saving), loss=loss)
    return say("recommendation.unbeaten")


def _is_weak_on_test(results: Results) -> bool:
    if results["comparison"]["quoted_part"] != "test":
        return False
    return _loss(results, results["recommended"], "test") > (1 - CLEAR_SHARE) * _loss(results, "baseline", "test")


def _is_refit_better(results: Results) -> bool:
    """Whether a straight model is recommended, although the curved refit that page one describes predicts better."""
    if "curve" not in results["claims_read_after"] or results["recommended"] not in _STRAIGHT_MODELS:
        return False
    refits = [remedy["refit"] for remedy in results["remedies"] if remedy["kind"] == "curve" and remedy["refit"]]
    return any(or_nan(each["error_after"]) < (1 - _NOTABLE_SAVING) * or_nan(each["error_before"]) for each in refits)


def _flexible_against_linear(results: Results) -> Text:
    if not (contest := results["comparison"]["flexible_against_linear"]):
        return None
    ratio = or_nan(contest["loss_ratio"]["estimate"])
    least, most = map(or_nan, contest["loss_ratio"]["interval"])
    saving, low, high = together(100 * (1 - ratio), 100 * (1 - most), 100 * (1 - least))
    if ratio >= 1:
        key = "recommendation.flexible-no"
    elif not contest["clearly_better"] and ratio > 1 - CLEAR_SHARE:
        key = "recommendation.flexible-hardly"
    elif not contest["clearly_better"]:
        key = "recommendation.flexible-unclear"
    elif most < 1:
        key = "recommendation.flexible-yes"
    else:
        key = "recommendation.flexible-yes-roughly"
    answer = say(
        key,
        flexible=words.model(results, contest["flexible"]),
        linear=words.model(results, contest["linear"]),
        loss=words.loss_name(results),
        gap=percent(abs(1 - ratio)),
        saving=saving,
        low=low,
        high=high,
    )
    return [say("recommendation.flexible-question"), answer]
