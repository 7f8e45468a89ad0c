"""A model, said in the names of columns and without any data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from regreport.runtime.errors import InputError
from regreport.spec.families import FAMILY_OPTIONS, OF_CLASSES, ResponseKind, response_kind


@dataclass(frozen=True, kw_only=True)
class ModelSpec:
    """Each field is the option of the same name, so that every spec has a command that fits it."""

    # The response, and so the family. A formula names the target and its scale itself.
    target: str | None = None
    task: str | None = None
    family: str | None = None
    # The terms.
    formula: str | None = None
    features: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    reference: Mapping[str, str] = field(default_factory=dict)
    degree: int = 1
    intercept: bool = True
    absorb: tuple[str, ...] = ()
    # The question: its features are always terms, and are crossed with `by`.
    effect: tuple[str, ...] = ()
    by: str | None = None
    # The rows that are left out.
    drop_rows: tuple[str, ...] = ()
    drop_duplicates: bool = False
    # What becomes of a row with a gap in a feature. To a model `auto` is `complete`; it lets the search choose.
    missing: str = "auto"
    gaps_as_level: tuple[str, ...] = ()
    fill: tuple[str, ...] = ()
    firth: bool = False
    # No option of its own: each `--formula` but the last, with its fixed effects. A row must be complete for these too.
    earlier_formulas: tuple[str, ...] = ()
    # The size of a row.
    weights: str | None = None
    exposure: str | None = None
    trials: str | None = None
    failures: str | None = None
    frequency: str | None = None
    # The errors.
    group: str | None = None
    time: str | None = None

    @property
    def formulas(self) -> tuple[str, ...]:
        """All, each with its fixed effects, and this model's own last."""
        # Not at the top: formulas need NumPy, and `--help` loads this module.
        from regreport.spec.formula import with_absorbed

        return (*self.earlier_formulas, with_absorbed(self.formula, self.absorb)) if self.formula else ()

    def with_formula(self, formula: str, earlier: tuple[str, ...] = ()) -> "ModelSpec":
        """The same options with another of the `formulas`. The question is for the main model alone."""
        from regreport.spec.formula import split_absorbed

        terms, absorbed = split_absorbed(formula)
        return replace(self, formula=terms, absorb=absorbed, effect=(), by=None, earlier_formulas=earlier)

    @property
    def size(self) -> tuple[str, str] | None:
        """The option that makes the target a count out of something, and its column."""
        given = {"exposure": self.exposure, "trials": self.trials, "failures": self.failures}
        return next(((option, column) for option, column in given.items() if column), None)

    @property
    def family_name(self) -> str | None:
        """None where the target's values decide."""
        if self.family or not self.size:
            return self.family
        return "poisson" if self.exposure else "binomial"

    @property
    def response(self) -> ResponseKind | None:
        """This is None where the target's values decide."""
        return response_kind(self.family_name, self.size is not None) if self.family_name else None

    @property
    def family_task(self) -> str | None:
        if self.response is None:
            return None
        return "classification" if self.response in OF_CLASSES else "regression"

    @property
    def is_count(self) -> bool:
        return self.response in ("count", "successes")

    @property
    def structure(self) -> str | None:
        """This names what the model has beside its terms, which combines with its family."""
        return "absorbed" if self.absorb else None

    @property
    def role_columns(self) -> list[str]:
        """Those that are needed in every row, and are no features unless they are named as such."""
        single = (self.group, self.time, self.weights, self.exposure, self.trials, self.failures, self.frequency)
        return list(dict.fromkeys(filter(None, (*single, *self.absorb))))

    @property
    def asked_about(self) -> list[str]:
        return [*self.effect, *filter(None, [self.by])]

    def check_roles(self) -> None:
        """Refuses a size that is also another size, or has levels. Columns must be spelled as the table spells them."""
        roles = {name: option for option in ("categorical", "reference", "absorb") for name in getattr(self, option)}
        if self.group:
            roles[self.group] = "group"
        for option in ("weights", "exposure", "trials", "failures", "frequency"):
            if (name := getattr(self, option)) in roles:
                raise InputError(f'"{name}" cannot be both --{option} and --{roles[name]}. Leave out one.')
            if name:
                roles[name] = option
        if self.by in self.effect:
            raise InputError(f'"{self.by}" cannot be both --effect and --by. Leave out one.')
        for name in self.asked_about:
            option = "--by" if name == self.by else "--effect"
            if name in self.exclude:
                raise InputError(f'"{name}" cannot be both {option} and excluded.')
            if roles.get(name, "categorical") not in ("categorical", "reference", "absorb", "group"):
                raise InputError(f'"{name}" cannot be both {option} and --{roles[name]}. Leave out one.')
        if self.time in self.absorb:
            raise InputError(f'"{self.time}" cannot be both --time and absorbed. Leave out --time.')

    def check(self) -> None:
        """Refuses options that contradict each other."""
        sizes = [f"--{name}" for name in ("exposure", "trials", "failures", "weights") if getattr(self, name)]
        if len(sizes) > 1:
            raise InputError(f"{sizes[0]} and {sizes[1]} each give the size of a row; use one.")
        family = self.family_name
        if self.weights and self.is_count:
            raise InputError("--weights does not apply to counts. See --exposure and --frequency.")
        if family and sizes and (size := sizes[0][2:]) not in FAMILY_OPTIONS[family].sizes:
            *others, last = [name for name, option in FAMILY_OPTIONS.items() if size in option.sizes]
            able = f"{', '.join(others)} or {last}" if others else last
            raise InputError(f"{sizes[0]} needs --family {able}, not {family}.")
        if self.absorb and family not in (None, "gaussian"):
            raise InputError(
                f"--absorb is for least squares, as is | in a formula. For {family}, make the column a feature, "
                "and name it in --categorical."
            )
        if self.by and not self.effect:
            raise InputError("--by gives an effect within each of its levels, so it needs --effect.")
        if self.absorb and not self.intercept:
            raise InputError("--absorb gives each level its own intercept, so --no-intercept does not apply.")
        if family and self.task not in (None, self.family_task):
            raise InputError(f"The {family} family does not go with --task {self.task}. Leave out --task.")
