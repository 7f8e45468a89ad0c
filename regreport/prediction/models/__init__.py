"""Model families behind one record, and the choice among them."""

from collections.abc import Callable, Collection, Sequence
from importlib import import_module
from importlib.util import find_spec

import numpy as np

from regreport.data.study import Study
from regreport.fitting.fitter import own_model_of
from regreport.prediction.models.base import Model, Trainer, both_losses
from regreport.runtime.errors import InputError
from regreport.runtime.progress import announce
from regreport.runtime.threads import in_threads
from regreport.spec.settings import (
    ALL_MODELS,
    BOOSTED,
    DEFAULT_MODELS,
    DESCENT_MODELS,
    PENALIZED_MODELS,
    PLAIN_MODELS,
    Settings,
)

# Each module has `build(name, trainer) -> Model`, and is imported only when it is asked for.
_MODULES = {
    "regression": {
        **dict.fromkeys(("baseline", "ols"), "ols"),
        "polynomial": "polynomial",
        **dict.fromkeys(("ridge", "lasso", "elastic_net"), "penalized"),
        **dict.fromkeys(DESCENT_MODELS, "descent"),
        "bayesian": "bayesian",
        "stepwise": "stepwise",
        "fixed_effects": "fixed_effects",
    },
    "classification": dict.fromkeys(("baseline", "logistic", "ridge", "lasso", "elastic_net"), "logistic"),
}
# Any other name is that of a family.
_OWN = {"regression": "glm", "classification": "ordinal"}
_FOR_BOTH = {name: name for name in ("additive", "tree", "forest", "xgboost", "mlp", "mixed")}
# Boosting is tried from this many training rows, where the additive model takes this share off the linear loss.
_FEWEST_TO_BOOST, _LEAST_SHAPE = 400, 0.01


def _xgboost_obstacle() -> str | None:
    """Return the reason why XGBoost cannot be used, or None if it can."""
    if not find_spec("xgboost"):
        return "The xgboost model needs XGBoost. Install it with: pip install xgboost"
    try:
        import_module("xgboost")
    # XGBoostError, which says that the compiled library did not load, is a ValueError.
    except (ImportError, OSError, ValueError) as error:
        return (
            "XGBoost is installed but cannot load. It needs the OpenMP library: brew install libomp on macOS, or the "
            f"package libgomp1 or libgomp on Linux. If that is there, reinstall XGBoost. It says: {str(error).strip()}"
        )
    return None


def check_installed(names: Collection[str | None]) -> None:
    if "xgboost" in names and (obstacle := _xgboost_obstacle()):
        raise InputError(obstacle, "no-xgboost", control="models")


def model_names(study: Study, settings: Settings) -> list[str]:
    """Return the names of the models to run. The baseline and the family's own model always run, and come first."""
    asked, task = settings.models or ("default",) * settings.compares_models, study.response.task
    known = list(dict.fromkeys(["baseline", own_model_of(study), *ALL_MODELS[task]]))
    used = [settings.use] if settings.use else []
    for name in (*asked, *used):
        if name not in (*known, "default", "all"):
            way_out = "--family" if name in PLAIN_MODELS and name != "logistic" else "--task"
            way_out = "--random" if name == "mixed" else way_out
            raise InputError(
                f'"{name}" is not a {task} model. Choose from {", ".join(known)}, or see {way_out}.',
                "unsuited-model",
                model=name,
                control="use" if name in used else "models",
            )
    wanted = known if "all" in asked else [*asked, *DEFAULT_MODELS[task] * ("default" in asked)]
    wanted = [*wanted, *(["additive", "boosting"] if "average" in (*wanted, *used) else [])]
    names = [name for name in known if name in wanted or name in (*known[:2], *used)]
    if settings.later_rates and not set(names) & set(DESCENT_MODELS):
        raise InputError(
            "A repeated --learning-rate compares runs of descent, which needs a numeric target and one of "
            f"{', '.join(DESCENT_MODELS)} among the --models.",
            "needs-models",
            option="learning_rate",
            models=DESCENT_MODELS,
        )
    if settings.later_alphas and not (set(names) & set(PENALIZED_MODELS) and study.split.folds):
        raise InputError(
            "A repeated --alpha compares penalties on held-out rows, which needs enough rows for folds and one of "
            f"{', '.join(PENALIZED_MODELS)} among the --models.",
            "needs-models",
            option="alpha",
            models=PENALIZED_MODELS,
        )
    return names


def build_models(trainer: Trainer, lacking: Collection[str] = (), names: Sequence[str] = ()) -> list[Model]:
    """Build the models. Those in `lacking` count as not installed, as they were for a report being verified."""
    task = trainer.study.response.task
    names = names or model_names(trainer.study, trainer.study.settings)
    is_boosted, names = not {*BOOSTED}.isdisjoint(names), [name for name in names if name not in BOOSTED]
    builders: dict[str, Callable[[str, Trainer], Model]] = {
        name: import_module(
            f"regreport.prediction.models.{_FOR_BOTH.get(name) or _MODULES[task].get(name, _OWN[task])}"
        ).build
        for name in names
        if name not in lacking and not (name == "xgboost" and _xgboost_obstacle())
    }

    def build(name: str) -> Model:
        return builders[name](name, trainer) if name in builders else Model.absent(name, "not_installed")

    # On a small design the time goes to Python itself, which threads only slow down.
    is_heavy = len(trainer.study) * len(trainer.study.design) > 200_000
    if is_heavy and "ols" in names and trainer.estimable:
        # Otherwise each model's thread would work out the same unions and fits at the same time.
        list(in_threads(trainer.least_squares, [trainer.train, *(fold.train for fold in trainer.folds)]))
    built, models = (in_threads if is_heavy else map)(build, names), []
    for name in names:
        announce("console.fitting-model", model=name)
        models.append(next(built))
    return [*models, *_boosted(trainer, models)] if is_boosted else models


def _boosted(trainer: Trainer, others: Sequence[Model]) -> list[Model]:
    """Build boosting and the average. Unless asked for by name, they must show promise before and on one fold."""
    settings = trainer.study.settings
    is_on_trial = not settings.asks_for(*BOOSTED)
    if is_on_trial and not _has_shape(trainer, others):
        return []
    announce("console.fitting-model", model="boosting")
    # Importing scikit-learn takes a large part of a small analysis' time.
    from regreport.prediction.models import boosting

    models = boosting.build(trainer, others, is_on_trial)
    lacks_average = "average" in (*settings.models, settings.use) and len(models) == 1
    return [*models, Model.absent("average", models[0].reason or "too_few_rows")] if lacks_average else models


def _has_shape(trainer: Trainer, models: Sequence[Model]) -> bool:
    """Tell whether curves and products beat every straight line, without which trees find nothing either."""
    if trainer.study.split.n_train < _FEWEST_TO_BOOST or not trainer.folds:
        return False
    held_out = [trainer.study.subsample.within(fold.held_out) for fold in trainer.folds]
    losses = {
        model.name: np.sum(list(map(both_losses, model.by_fold, held_out)), axis=0)
        for model in models
        if model.by_fold and model.name != "polynomial"
    }
    additive = losses.pop("additive", np.inf)
    return bool(np.any(additive < (1 - _LEAST_SHAPE) * np.nanmin(list(losses.values()), axis=0)))
