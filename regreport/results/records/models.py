"""Records of the predictive models and of how they compare."""

from typing import Any, Literal

from typing_extensions import TypedDict

from regreport.spec.records import Added, Interval, IntervalEstimate, Number, Part

Metrics = dict[str, Number]


class Standing(TypedDict):
    """A model's cross-validated loss beside the recommended model's, on the same rows."""

    loss_ratio: IntervalEstimate
    clearly_worse: bool
    clearly_better: bool


class Sparsity(TypedDict):
    terms: int
    """The number of penalized terms."""
    zeros: int


class OverfitDegree(TypedDict):
    """Cross-validated RMSE at the highest degree, at the chosen one, and at the highest with a penalty."""

    degree: int
    rmse: Number
    chosen_rmse: Number
    ridge_rmse: Number
    lasso_rmse: Number
    lasso_zeros: int


class Degrees(TypedDict):
    terms: list[int]
    """The number of terms at each degree that was tried, starting from the first."""
    has_products: bool
    overfit: OverfitDegree | None


class CredibleInterval(TypedDict):
    term: str
    mean: Number
    low: Number
    high: Number


class Posterior(TypedDict):
    terms: int
    coefficients: list[CredibleInterval]
    """The credible intervals of the first 40 terms."""


class StepwiseSearch(TypedDict):
    steps: int
    unstable: list[str]
    """Features that some folds keep and others do not."""


class AdditiveParts(TypedDict):
    """The SD of each component over the training rows, largest first, on the scale named in the model's `params`."""

    curves: dict[str, Number]
    products: dict[str, Number]
    """The SDs of the products, each named `a:b`."""


class RateRun(TypedDict):
    """A run of gradient descent on the training rows, at one of several learning rates."""

    learning_rate: Number
    pace: Literal["converges", "crawls", "overshoots", "closest", "diverges"]
    """How the run behaved. `closest` marks the best rate if none converged."""
    converged: bool
    epochs: int
    """The number of epochs until the run converged or was stopped."""


class ModelDetails(TypedDict, total=False):
    """Details that only one kind of model has."""

    penalized: Sparsity
    degrees: Degrees
    additive: AdditiveParts
    posterior: Posterior
    search: StepwiseSearch
    rates: list[RateRun]


class Model(ModelDetails):
    """One predictive model. Its metrics are mse, mae, rmse and r2; or log_loss, brier, auc and accuracy."""

    name: str
    params: dict[str, Any]
    unavailable: str | None
    """Why the model has no numbers."""
    train: Metrics | None
    cv: Metrics | None
    test: Metrics | None
    intervals: dict[str, dict[str, Interval]]
    """The interval for each held-out part and metric."""
    gap_to_recommended: dict[str, IntervalEstimate]
    """The difference from the recommended model in MSE or log loss, on the same rows of each held-out part."""
    against_recommended: Added[Standing | None]
    coefficients: dict[str, Number | dict[str, Number]] | None
    """The coefficients from the training rows, in original units; by class if there are over two."""
    importance: dict[str, Number] | None
    """The share by which held-out loss rises when a feature is shuffled."""
    tuned_on_rows: int | None
    fitted_on_rows: int | None


class FlexibleAgainstLinear(TypedDict):
    """The best model of each kind, by cross-validated loss."""

    flexible: str
    linear: str
    loss_ratio: IntervalEstimate
    """The flexible model's loss divided by the linear model's."""
    clearly_better: bool


class AgainstBaseline(TypedDict):
    """The model, other than the baseline, that is best in cross-validation."""

    model: str
    loss_ratio: IntervalEstimate
    """That model's loss divided by the baseline's."""


class Comparison(TypedDict):
    plain: str
    """The model of the coefficient table."""
    loss: str
    """The metric that models are chosen by."""
    parts: list[Part]
    quoted_part: Part
    """The part whose error page one leads with."""
    featured: str
    """The model whose predictions are drawn and checked."""
    lowest_loss: str | None
    """The model that is best in cross-validation; null without folds, and for an exact fit."""
    ruled_out: Added[list[str]]
    """The models that could not be recommended, because they overfit."""
    best_against_baseline: Added[dict[str, AgainstBaseline]]
    """The best model's comparison with the baseline, for each held-out part."""
    flexible_against_linear: FlexibleAgainstLinear | None
    training_test_rejects: bool
    """Whether the overall test on the training rows counted against the baseline."""
    exact_intervals: bool
    """Whether the prediction intervals are those of OLS rather than conformal."""
    confusion: list[list[int]] | None
    """The featured model's confusion matrix on the quoted part: up to 12 actual classes by likeliest class."""
    largest_penalized_terms: list[str]
    """The 20 terms with the largest standardised coefficients in any penalized model, in their original order."""
