"""One file for each family of distributions."""

from regreport.data.study import Study
from regreport.fitting.families.binomial import Binomial, Trials
from regreport.fitting.families.fractional import Fractional
from regreport.fitting.families.gamma import Gamma
from regreport.fitting.families.gaussian import Gaussian
from regreport.fitting.families.multinomial import Multinomial
from regreport.fitting.families.negbin import NegativeBinomial
from regreport.fitting.families.ordinal import Ordinal
from regreport.fitting.families.poisson import Poisson
from regreport.fitting.families.quasipoisson import QuasiPoisson
from regreport.fitting.family import Family, Trait

FAMILIES: dict[str, Family] = {
    "gaussian": Gaussian(),
    "binomial": Binomial(),
    "multinomial": Multinomial(),
    "poisson": Poisson(),
    "negbin": NegativeBinomial(),
    "gamma": Gamma(),
    "quasipoisson": QuasiPoisson(),
    "fractional": Fractional(),
    "ordinal": Ordinal(),
}


def family_of(study: Study) -> Family:
    """Return the study's family. A name that `FAMILIES` lacks is an error, and never another family."""
    response = study.response
    return Trials() if response.kind == "successes" else FAMILIES[response.family].for_study(study)


def has_trait(study: Study, trait: Trait) -> bool:
    return trait in family_of(study).traits


def is_least_squares(study: Study) -> bool:
    return has_trait(study, Trait.NORMAL_ERRORS)
