"""An effect's contrasts and means in natural units: differences, percentages, ratios and risks."""

import math
from collections.abc import Sequence

from regreport.findings.question.records import Contrast, Effect, Mean
from regreport.fitting.comparisons.records import is_clear
from regreport.report.phrases import words
from regreport.report.phrases.claims import percent_change, step_phrase
from regreport.report.text import Text, say
from regreport.report.text.numbers import DASH, exists, exp, or_nan, percent, ratios, together
from regreport.report.text.table_numbers import TableNumbers
from regreport.results.records import Results
from regreport.spec.scales import SCALES


def measure(results: Results) -> str:
    """Say what a contrast is shown as: a difference, a percent, or a kind of ratio."""
    if kind := words.ratio_kind(results):
        return kind
    # A percentage from log1p would refer to one plus the target, so log1p stays a difference.
    scale = SCALES.get(results["data"]["target_scale"] or "")
    return "percent" if scale and scale.log_base else "difference"


def is_ratio(results: Results) -> bool:
    return words.ratio_kind(results) is not None


def is_rescaled(results: Results) -> bool:
    """Return whether a contrast stays a difference on a transformed scale, such as a root or log1p."""
    return measure(results) == "difference" and results["data"]["target_scale"] is not None


def in_natural_units(results: Results, value: float | None) -> float:
    if is_ratio(results):
        return exp(value)
    if measure(results) == "percent":
        base = SCALES[results["data"]["target_scale"] or ""].log_base or math.e
        return percent_change(or_nan(value) * math.log(base))
    return or_nan(value)


def _natural(results: Results, values: Sequence[float | None]) -> list[float]:
    return [in_natural_units(results, value) if exists(value) else math.nan for value in values]


def _marked(results: Results, texts: Sequence[str]) -> list[str]:
    mark = "%" if measure(results) == "percent" else ""
    return [text if text == DASH else text + mark for text in texts]


def _with_ends(estimate: Mean | Contrast) -> list[float | None]:
    return [estimate["estimate"], estimate["low"], estimate["high"]]


def _phrase(estimate: str, low: str, high: str) -> Text:
    if estimate == DASH:
        return say("effect.not-estimable")
    return estimate if low == DASH else say("effect.with-interval", estimate=estimate, low=low, high=high)


def written(results: Results, values: Sequence[float | None]) -> list[str]:
    """Format estimates and interval limits in natural units, to the same precision."""
    natural = _natural(results, values)
    return ratios(*natural) if is_ratio(results) else _marked(results, together(*natural))


def with_interval(results: Results, contrast: Contrast) -> Text:
    return _phrase(*written(results, _with_ends(contrast)))


def contrast_column(results: Results, contrasts: Sequence[Contrast | None]) -> list[Text]:
    """Format each contrast with its interval for a table, leaving the cell empty where the contrast is None."""
    table = TableNumbers.of(results)
    cells = [_natural(results, _with_ends(each)) if each else [] for each in contrasts]
    texts = [table.ratios(*cell) for cell in cells] if is_ratio(results) else table.column(cells)
    return [_phrase(*_marked(results, cell)) if cell else None for cell in texts]


def mean_column(results: Results, means: Sequence[Mean | Contrast | None]) -> list[Text]:
    """Format means or their differences for a table, as `contrast_column` does for contrasts."""
    texts = TableNumbers.of(results).column([_mean_values(results, each) if each else [] for each in means])
    return [_phrase(*cell) if cell else None for cell in texts]


def measure_name(results: Results) -> Text:
    """Name the effect measure, for use within a sentence."""
    return say(
        "effect.measure-rescaled" if is_rescaled(results) else f"effect.measure-{measure(results)}",
        target=words.fitted_target(results),
    )


def crude_name(results: Results) -> Text:
    return say("effect.crude-absorbed" if words.absorbed(results) else "effect.crude")


def _mean_values(results: Results, mean: Mean | Contrast) -> list[float]:
    factor = 100 if words.are_shares(results) else 1
    return [factor * or_nan(value) for value in _with_ends(mean)]


def mean_texts(results: Results, mean: Mean | Contrast) -> list[str]:
    """Format the estimate and its interval limits. Shares are in percent, without the percent sign."""
    return together(*_mean_values(results, mean))


def mean_name(results: Results) -> Text:
    """Name the kind of mean, for use within a sentence."""
    data = results["data"]
    if data["classes"]:
        return (
            say("effect.risk", event=words.event(results))
            if words.has_one_event(results)
            else say("effect.probability")
        )
    if measure(results) == "percent":
        return say("effect.geometric-mean", target=data["target"])
    if data["target_scale"]:
        return say("effect.typical", target=data["target"])
    if quotient := words.quotient(results):
        return say("effect.share" if words.are_shares(results) else "effect.rate", quotient=quotient)
    return say("effect.mean", target=data["target"])


def mean_at(effect: Effect, contrast: Contrast, level: float | str) -> Mean | None:
    wanted = (level, contrast["given"], contrast["of_class"])
    found = (mean for mean in effect["means"] if (mean["level"], mean["given"], mean["of_class"]) == wanted)
    return next((mean for mean in found if exists(mean["estimate"])), None)


def matching_contrast(contrast: Contrast, among: Sequence[Contrast]) -> Contrast | None:
    """Return the contrast in `among` that compares the same values, or None."""
    keys = ("start", "end", "given", "of_class")
    return next((other for other in among if all(other.get(key) == contrast.get(key) for key in keys)), None)


def comparison(results: Results, effect: Effect, contrast: Contrast) -> Text:
    """Say what a contrast compares, for a table or an axis."""
    feature, start, end = effect["feature"], contrast["start"], contrast["end"]
    if effect["kind"] == "slope":
        text = step_phrase(results, feature, float(end))
    elif effect["kind"] == "doubling":
        factor = float(end) / float(start)
        text = say("claims.twice") if math.isclose(factor, 2) else say("claims.amount-more", amount=percent(factor - 1))
    else:
        start_text, end_text = (words.value_of(results, feature, value) for value in (start, end))
        text = say("effect.against", start=start_text, end=end_text)
    if contrast["of_class"] is None:
        return text
    return say("effect.of-class", comparison=text, target=results["data"]["target"], name=contrast["of_class"])


def changes_conclusion(own: Contrast, other: Contrast) -> bool:
    """Return whether just one of two intervals excludes zero, or both do but in opposite directions."""
    is_opposed = or_nan(own["estimate"]) * or_nan(other["estimate"]) < 0
    return is_clear(own) != is_clear(other) or (is_clear(own) and is_opposed)


def has_means(effect: Effect) -> bool:
    return any(exists(mean["estimate"]) for mean in effect["means"])
