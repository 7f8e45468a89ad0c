"""Every option, defined once for the command line, Python, config files and stored results."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import Field, dataclass, fields, replace
from numbers import Integral, Real
from typing import Any, Self

from regreport.runtime.errors import InputError, printable, suggest
from regreport.spec.conditions import parse_conditions
from regreport.spec.families import FAMILY_OPTIONS
from regreport.spec.model import ModelSpec
from regreport.spec.options import Option, option
from regreport.spec.purpose import DEFAULT_MAX_DEGREE, Purpose
from regreport.spec.survey import check_survey_options
from regreport.spec.survival import check_survival_options, with_survival_options

# By default these are fitted only where a trial shows that they could win.
BOOSTED = ("boosting", "average")
BENDING_MODELS = ("additive", *BOOSTED)
DEFAULT_MODELS = {
    "regression": ("baseline", "ols", "polynomial", "additive", "ridge", "lasso", "elastic_net", "gd", *BOOSTED),
    "classification": ("baseline", "logistic", "additive", "ridge", "lasso", "elastic_net", *BOOSTED),
}
PENALIZED_MODELS = ("lasso", "ridge", "elastic_net")
FLEXIBLE_MODELS = ("tree", "forest", "xgboost", "mlp")
DESCENT_MODELS = ("gd", "sgd", "minibatch", "sag")
# One chart can keep this many learning rates or penalties apart.
_MOST_COMPARED = 6
# These options repeat. Each field keeps the first entry, and the field named here keeps the others.
_LATER_ENTRIES = {"learning_rate": "later_rates", "alpha": "later_alphas"}
ALL_MODELS = {
    "regression": (*DEFAULT_MODELS["regression"], *DESCENT_MODELS[1:], *FLEXIBLE_MODELS, "bayesian", "stepwise"),
    "classification": (*DEFAULT_MODELS["classification"], *FLEXIBLE_MODELS),
}
# The entries of these options are values or COLUMN=VALUE, which may hold commas.
VALUE_OPTIONS = ("na_values", "keep_values")
# The entries of these options are never split at commas.
WHOLE_OPTIONS = (*VALUE_OPTIONS, "formula", "random")
# `regreport predict` takes these options too.
PREDICT_OPTIONS = ("level", "sheet", "header", "encoding", "decimal", "date_order", "na_values")
# `regreport evaluate` takes these.
EVALUATE_OPTIONS = (*PREDICT_OPTIONS, "fail_on", "title", "author", "date", "lang", "paper")
# Each language is a folder of templates/locales.
LANGUAGES = ("en", "zh")
# Each of these models joins the comparison when it is the one that is fitted.
PLAIN_MODELS = (
    "logistic",
    *(name for name, each in FAMILY_OPTIONS.items() if not each.model),
    "fixed_effects",
    "mixed",
)
# The search can make these kinds of decision, listed in the order of its steps.
DECISION_KINDS = (
    *("gaps_as_level", "gappy", "frequency", "trials", "failures", "leak", "twins", "duplicates", "unit"),
    *("exposure", "codes", "impute", "fill", "survival", "firth", "nested", "thin_levels", "redundant", "family"),
    *("odd_values", "piles", "logs", "absorb", "outliers", "curve", "time", "random"),
)
MODEL_NAMES = (*ALL_MODELS["regression"], *PLAIN_MODELS, "cox", "default", "all")


@dataclass(frozen=True, kw_only=True)
class Settings(ModelSpec):
    """A model's options, together with those for the other models, for reading and for the report."""

    purpose: str | None = option(
        None,
        str,
        "which work is done, and which sections appear (explain with --effect, else both)",
        choices=("explain", "predict", "both"),
    )
    models: tuple[str, ...] = option((), tuple, f"models to compare: {', '.join(MODEL_NAMES)}", "NAMES")
    use: str | None = option(None, str, "predict with this model, whatever is recommended", "MODEL")
    threshold: float | None = option(
        None, float, "the probability from which a row is called the event (0.5)", "P", bounds=(1e-9, 1 - 1e-9)
    )
    segments: str | None = option(None, str, "give the held-out scores within each level of this column", "COLUMN")
    horizon: int | None = option(None, int, "forecast this many periods of a dated series", "N", bounds=(1, 100_000))
    survival_time: float | None = option(
        None, float, "with --event, give the chance of lasting this long (a round time)", "T", bounds=(1e-12, math.inf)
    )
    max_degree: int = option(DEFAULT_MAX_DEGREE, int, "how far the overfitting curve goes (10)", "N", bounds=(1, 20))
    alpha: float | None = option(
        None, float, "penalty, as in scikit-learn (tuned); repeat it to compare", bounds=(0, math.inf), repeatable=True
    )
    later_alphas: tuple[float, ...] = ()
    l1_ratio: float | None = option(None, float, "the elastic net's share of lasso (0.5)", bounds=(0, 1))
    learning_rate: float | None = option(
        None, float, "descent step size; repeat it to compare rates", "RATE", bounds=(1e-12, math.inf), repeatable=True
    )
    later_rates: tuple[float, ...] = ()
    epochs: int | None = option(None, int, "descent passes (until converged)", "N", bounds=(1, 1_000_000))
    batch_size: int | None = option(None, int, "rows per step for minibatch and sag", "N", bounds=(1, 10**9))
    schedule: str = option("constant", str, "descent step schedule", choices=("constant", "invscaling"))
    test_size: float | None = option(
        None, float, "share of rows held out (0.2; 0 under 50 rows)", "SHARE", bounds=(0, 0.9)
    )
    folds: int = option(5, int, "cross-validation folds (5)", "N", bounds=(2, 50))
    seed: int = option(42, int, "seed of every split and sample (42)", "N", bounds=(0, 2**32 - 1))
    plain: bool = option(False, bool, "report the model that the options spell out, and adopt nothing")
    skip: tuple[str, ...] = option((), tuple, f"decisions not to take: {', '.join(DECISION_KINDS)}", "KIND")
    errors: str = option(
        "auto", str, "errors of the stated intervals (robust where needed)", choices=("auto", "classical", "robust")
    )
    level: float = option(0.95, float, "confidence level (0.95)", bounds=(0.5, 0.9999))
    header: bool = option(True, bool, "the first row is data; columns are V1, V2, …", flags=("--no-header",))
    sheet: str | None = option(None, str, "workbook sheet or R data frame (the one that has the target)", "NAME")
    encoding: str | None = option(None, str, "text encoding (detected)", "NAME")
    decimal: str | None = option(None, str, "decimal mark, . or , (from the file)", "MARK", choices=(".", ","))
    date_order: str | None = option(None, str, "how to read 01/02/2024", choices=("dmy", "mdy"))
    na_values: tuple[str, ...] = option(
        (), tuple, "a value that means missing, or COLUMN=VALUE", "VALUE", flags=("--na-value",)
    )
    keep_values: tuple[str, ...] = option(
        (), tuple, "a real value that looks like a code for missing", "COLUMN=VALUE", flags=("--keep-value",)
    )
    labels: Mapping[str, str] = option(
        None, dict, "the name that readers see (the file's own label)", "COLUMN=TEXT", flags=("--label",)
    )
    describe: tuple[str, ...] = option((), tuple, "further columns for Table 1", "COLUMNS")
    title: str | None = option(None, str, "the report's title", "TEXT")
    author: str | None = option(None, str, "shown under the title", "TEXT")
    date: str | None = option(None, str, "shown under the title (none, so that reruns are identical)", "TEXT")
    digits: int = option(3, int, "significant digits in tables (3)", "N", bounds=(1, 12))
    lang: str = option("en", str, "the report's language: English or Simplified Chinese (en)", choices=LANGUAGES)
    paper: str = option("a4", str, "page size (a4)", choices=("a4", "letter"))
    fail_on: tuple[str, ...] = option(
        (), tuple, "exit 4 if this holds: checks, a check's name, or a bound, 'rmse>50'", "CONDITION", recorded=False
    )
    templates: str | None = option(None, str, "templates that override the built-in ones", "DIR", recorded=False)
    scheduler: str | None = option(None, str, "Dask scheduler to run on; 'local' starts one", "ADDRESS", recorded=False)

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """Return checked settings from keywords, a config file or a stored report."""
        for name in values:
            if name not in OPTIONS:
                raise InputError(f'Unknown option "{name}". {suggest(str(name), OPTIONS)}')
        checked = {name: checked_option(name, value) for name, value in values.items() if value is not None}
        for name in ("models", "drop_rows", "skip"):
            parts = (part.strip() for entry in checked.get(name, ()) for part in entry.split(","))
            checked[name] = tuple(dict.fromkeys(filter(None, parts)))
        checked = with_survival_options(checked) if checked.get("formula") else checked
        if formulas := checked.pop("formula", ()):
            checked |= _with_formulas(formulas, checked.get("absorb", ()), checked.get("random", ()))
        for name, later in _LATER_ENTRIES.items():
            if entries := checked.pop(name, ()):
                if len(entries) > _MOST_COMPARED:
                    raise InputError(
                        f"{flags_of(name)[0]} takes at most {_MOST_COMPARED} values, which share one chart.",
                        "too-many-values",
                        option=name,
                        limit=_MOST_COMPARED,
                    )
                checked |= {name: entries[0], later: entries[1:]}
        settings = cls(**checked)
        settings._check_together()
        return settings

    def _check_together(self) -> None:
        if self.formula is None and self.target is None:
            raise InputError("Name the column to explain with --target, or give a --formula.")
        if self.formula is not None and (self.target is not None or self.features):
            raise InputError(
                "--formula takes the place of --target and --features; give one or the other.",
                "clash",
                option="formula",
                other_option="features",
            )
        if self.formula is not None and self.degree > 1:
            raise InputError(
                "--degree does not apply to a --formula; write the powers in it, as I(x**2).",
                "clash",
                option="formula",
                other_option="degree",
            )
        self.check_survival()
        for each in (self, *map(self.with_formula, self.earlier_formulas)):
            check_survey_options(each)
            each.check()
        for name in self.models:
            if name not in MODEL_NAMES:
                raise InputError(
                    f'Unknown model "{name}". {suggest(name, MODEL_NAMES, shown=20)}',
                    "bad-value",
                    option="models",
                    value=name,
                    control="models",
                )
        for kind in self.skip:
            if kind not in DECISION_KINDS:
                raise InputError(
                    f'--skip takes a kind of decision, not "{kind}". {suggest(kind, DECISION_KINDS, 30)}',
                    "bad-value",
                    option="skip",
                    value=kind,
                )
        single_models = [name for name in MODEL_NAMES if name not in ("default", "all")]
        if self.use is not None and self.use not in single_models:
            raise InputError(
                f'--use takes one model, not "{self.use}". {suggest(self.use, single_models, shown=20)}',
                "bad-value",
                option="use",
                value=self.use,
            )
        if self.effect and self.purpose == "predict":
            raise InputError("--purpose predict leaves out the --effect. Use --purpose both.", "effect-unexplained")
        for column, label in self.labels.items():
            if not label.strip():
                raise InputError(f'--label gives "{column}" no text.', "needs-pair", option="labels")
        parse_conditions(self.fail_on)
        for row in self.drop_rows:
            if not (row.isdecimal() and len(row) < 19 and int(row) >= 1):
                raise InputError(f'--drop-rows takes data row numbers from 1, not "{row}".', "bad-row", value=row)
        if self.templates is not None and not os.path.isdir(self.templates):
            raise InputError(f"--templates: {self.templates} is not a folder.")

    def check_survival(self) -> None:
        default = type(self)()
        for each in (self, *map(self.with_formula, self.earlier_formulas)):
            changed = {name: getattr(each, name) for name in OPTIONS if getattr(each, name) != getattr(default, name)}
            check_survival_options(changed, {name: flags_of(name)[0] for name in changed})

    @property
    def alphas(self) -> list[float]:
        """Return the given penalties, from the weakest."""
        return [] if self.alpha is None else sorted([self.alpha, *self.later_alphas])

    @property
    def explains(self) -> bool:
        return Purpose.of(vars(self)).explains

    @property
    def compares_models(self) -> bool:
        return Purpose.of(vars(self)).compares_models

    def asks_for(self, *models: str) -> bool:
        """Tell whether the user named one of these models, rather than leaving it to the default."""
        return not {*models, "all"}.isdisjoint([*self.models, self.use])

    def comparing_models(self) -> Self:
        """Return settings under which the models that predict are fitted, whatever the purpose."""
        return self if self.compares_models else replace(self, models=("default",))

    @property
    def model_spec(self) -> ModelSpec:
        return ModelSpec(**{each.name: getattr(self, each.name) for each in fields(ModelSpec)})

    def with_model(self, spec: ModelSpec) -> Self:
        return replace(self, **vars(spec))

    def recorded(self) -> dict[str, Any]:
        """Return the options that affect numbers or wording, as JSON values."""
        values = {name: getattr(self, name) for name, spec in OPTIONS.items() if spec.recorded}
        if self.earlier_formulas:
            values |= {"formula": self.formulas, "absorb": (), "random": ()}
        for name, later in _LATER_ENTRIES.items():
            if getattr(self, later):
                values[name] = (values[name], *getattr(self, later))
        for name in ("order", "subset"):
            values[name] = {column: list(levels) for column, levels in values[name].items()}
        return {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}


def _with_formulas(formulas: Iterable[str], absorb: Iterable[str], random: Iterable[str]) -> dict[str, Any]:
    """Return the fields for these formulas, each with `absorb` and `random` added. The last is the main model."""
    # The import is deferred because formulas need NumPy, and `--help` loads this module.
    from regreport.spec.formula import split_absorbed, with_absorbed
    from regreport.spec.random_terms import split_random, with_random

    def parts(formula: str) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
        terms, absorbed = split_absorbed(formula)
        terms, own = split_random(terms)
        return terms, tuple(dict.fromkeys((*random, *own))), tuple(dict.fromkeys((*absorb, *absorbed)))

    *earlier, main = map(parts, formulas)
    joined = tuple(with_absorbed(with_random(terms, own), absorbed) for terms, own, absorbed in earlier)
    return dict(zip(("formula", "random", "absorb"), main, strict=True)) | {"earlier_formulas": joined}


def _option_of(setting: Field[Any]) -> Option:
    return setting.metadata["option"]


OPTIONS = {setting.name: _option_of(setting) for setting in fields(Settings) if setting.metadata}


def flags_of(name: str) -> tuple[str, ...]:
    return OPTIONS[name].flags or (f"--{name.replace('_', '-')}",)


def _text(name: str, value: Any) -> str:
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if not isinstance(value, str | Real):
        raise InputError(
            f"{flags_of(name)[0]} takes text, not {type(value).__name__}.", "bad-value", option=name, value=str(value)
        )
    return printable(str(value)) if OPTIONS[name].recorded else str(value)


def _entries(value: Any) -> Iterable[Any]:
    return value if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _texts(name: str, value: Any) -> tuple[str, ...]:
    return tuple(_text(name, entry) for entry in _entries(value))


def checked_option(name: str, value: Any) -> Any:
    spec, flag = OPTIONS[name], flags_of(name)[0]
    if name in VALUE_OPTIONS and isinstance(value, Mapping):
        value = [f"{column}={each}" for column, own in value.items() for each in checked_option(name, own)]
    if spec.kind is tuple:
        return _texts(name, value)
    if spec.kind is dict:
        if not isinstance(value, Mapping):
            raise InputError(
                f"{flag} takes columns, each with its value, such as {spec.metavar}.", "needs-pair", option=name
            )
        if spec.repeatable:
            if any(isinstance(levels, set | frozenset) for levels in value.values()):
                raise InputError(f"{flag} takes each column's levels as a list, since a set has no order.")
            return {_text(name, column): _texts(name, levels) for column, levels in value.items()}
        return {_text(name, column): _text(name, level) for column, level in value.items()}
    if spec.repeatable:
        return tuple(dict.fromkeys(_number(name, entry) for entry in _entries(value)))
    if spec.kind is bool:
        if not isinstance(value, bool):
            raise InputError(f"{name} takes true or false, not {value!r}.", "bad-value", option=name, value=str(value))
        return value
    if spec.kind is str:
        text = _text(name, value)
        if spec.choices and text not in spec.choices:
            raise InputError(
                f'{flag} takes {" or ".join(map(repr, spec.choices))}, not "{text}".',
                "bad-value",
                option=name,
                value=text,
            )
        return text
    return _number(name, value)


def _number(name: str, value: Any) -> Any:
    spec, flag = OPTIONS[name], flags_of(name)[0]
    low, high = spec.bounds
    is_number = isinstance(value, Integral if spec.kind is int else Real) and not isinstance(value, bool)
    if not (is_number and low <= value <= min(high, 1e300)):
        span = f"from {low:g} to {high:.12g}" if high < math.inf else f"of at least {low:g}"
        raise InputError(
            f"{flag} takes a {'whole ' if spec.kind is int else ''}number {span}, not {value!r}.",
            "bad-number",
            option=name,
            is_whole=spec.kind is int,
            low=f"{low:g}",
            high=f"{high:.12g}",
            value=str(value),
        )
    return spec.kind(value)
