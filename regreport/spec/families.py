"""The families that `--family` takes, and the kind of response that each is for."""

from typing import Literal, NamedTuple

ResponseKind = Literal[
    "continuous", "positive", "amount", "share", "count", "successes", "binary", "nominal", "ordinal"
]


class FamilyOption(NamedTuple):
    """What is known of a family before any data are read."""

    response: ResponseKind
    # These options can give the size of a row.
    sizes: tuple[str, ...] = ()
    # The model that predicts has this name, or the family's own if this is None.
    model: str | None = None


FAMILY_OPTIONS = {
    "gaussian": FamilyOption("continuous", ("weights",), model="ols"),
    "binomial": FamilyOption("binary", ("trials", "failures")),
    "poisson": FamilyOption("count", ("exposure",)),
    "negbin": FamilyOption("count", ("exposure",)),
    "gamma": FamilyOption("positive", ("weights",)),
    "quasipoisson": FamilyOption("amount", ("weights", "exposure")),
    "fractional": FamilyOption("share", ("weights",)),
    "ordinal": FamilyOption("ordinal"),
}
OF_CLASSES: tuple[ResponseKind, ...] = ("binary", "nominal", "ordinal")


def response_kind(family: str, has_size: bool) -> ResponseKind:
    """Return the kind of response of a family that has been fitted, which may be one that no option names."""
    kind = "nominal" if family == "multinomial" else FAMILY_OPTIONS[family].response
    return "successes" if kind == "binary" and has_size else kind
