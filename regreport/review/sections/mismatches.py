"""A value that differs between two sets of results: where it is, and how it is quoted."""

from typing import Any

from regreport.report.phrases import words
from regreport.report.text import Message, Text, lower, say
from regreport.report.text.locale import Locale
from regreport.report.text.numbers import significant
from regreport.review.numbers import Path

# This many digits show a difference just past the tolerance.
_DIGITS = 9
_LONGEST_VALUE = 120
_ELLIPSIS = "..."
# Text this little over a limit is left whole.
_LEEWAY = 5


def check_name(check_id: str) -> Text:
    return _if_known(say(f"names.check-{check_id}"), check_id)


def model_option(name: str) -> Text:
    return _if_known(say(f"names.option-{name}"), name)


def _if_known(name: Message, otherwise: str) -> Text:
    """Return `name` if the locale has it, else `otherwise`: a report can name a check or model that we lack."""
    return name if Locale().has(name.key) else otherwise


def place(path: Path) -> Text:
    match path:
        case (section,):
            return say("mismatches.whole", what=_key(section))
        case ("reported" | "compared" as model, *within):
            return say(f"mismatches.in-{model}", place=place(tuple(within)))
        case ("specifications", formula, *within):
            return say("mismatches.in-formula", place=place(tuple(within) or ("specifications",)), formula=formula)
        case ("test" | "stated_test", key):
            return say("mismatches.of-nested-test", what=_key(key))
        case ("decisions", *_):
            return say("mismatches.whole", what=_key("decisions"))
        case ("models", name, *within):
            return _in_model(_if_known(say(f"names.model-{name}"), name), within)
        case ("checks", name, *_, "status"):
            return say("mismatches.check-result", check=lower(check_name(name)))
        case ("checks", name, *_):
            return say("mismatches.check-evidence", check=lower(check_name(name)))
        case ("claims" | "withheld", feature, *_):
            return say("mismatches.association", key=path[-1], feature=feature)
        case ("effects", feature, "table_one", *_):
            return say("mismatches.table-one", feature=feature)
        case ("effects", feature, *_):
            return say("mismatches.effect", what=_key(path[-1]), feature=feature)
        case ("remedies", *_) | ("verdict", "sensitivity", *_):
            return say("mismatches.refit")
        case ("comparison", *_):
            return say("mismatches.comparison")
        case ("settings", name, *_):
            return say("mismatches.setting", option=name.replace("_", "-"))
        case ("inference", "marginal_effects", term, key):
            return say("mismatches.of-marginal-effect", what=_key(key), term=term)
        case ("diagnostics", "top_cooks", row, key):
            return say("mismatches.of-row", what=_key(key), row=row)
        case (
            ("inference" | "diagnostics", _, owner, key)
            | ("data", "columns", owner, "summary", key, *_)
            | ("data", "columns", owner, key)
        ):
            return say("mismatches.of", what=_key(key), owner=words.term(owner))
        case ("diagnostics", test, *_, key):
            return say("mismatches.of-test", what=_key(key), test=_key(test))
        case ("inference", key, *_):
            return say("mismatches.of-fit", what=_key(key))
    return say("mismatches.whole", what=_key(path[1]))


def _in_model(model: Text, path: list[str]) -> Text:
    match path:
        case ["train" | "cv" | "test" as part]:
            return say("mismatches.scores", part=_part(part), model=model)
        case ["train" | "cv" | "test" as part, metric, *_]:
            return say("mismatches.score", part=_part(part), metric=_key(metric), model=model)
        case ["intervals", part, metric, *_]:
            return say("mismatches.score-interval", part=_part(part), metric=_key(metric), model=model)
        case ["gap_to_recommended", part, *_]:
            return say("mismatches.gap", part=_part(part), model=model)
        case ["against_recommended", *_]:
            return say("mismatches.gap", part=_part("cv"), model=model)
        case ["coefficients", *_, term] | ["posterior", "coefficients", term, _]:
            return say("mismatches.coefficient", term=words.term(term), model=model)
        case ["importance", term]:
            return say("mismatches.importance", term=term, model=model)
        case ["params", key, *_] | [key, *_]:
            return say("mismatches.of", what=_key(key), owner=model)
    return say("mismatches.whole", what=model)


def _key(key: str) -> Text:
    return say("mismatches.key", key=key, spelled=key.replace("_", " "))


def _part(part: str) -> Text:
    return say("mismatches.part", part=part)


def value(item: Any) -> Text:
    match item:
        case None:
            return say("mismatches.no-value")
        case bool() | str():
            return shortened(str(item), _LONGEST_VALUE)
        case dict():
            return say("mismatches.many-values")
        case list():
            return shortened(", ".join(map(str, item)), _LONGEST_VALUE) or say("mismatches.empty-list")
    return significant(item, _DIGITS, trim=True)


def shortened(text: str, longest: int) -> str:
    """Shorten overlong text with an ellipsis, cutting at a space if it has one."""
    if len(text) <= longest + _LEEWAY:
        return text
    return text[: longest - len(_ELLIPSIS)].rsplit(" ", 1)[0] + _ELLIPSIS
