"""One file for each family of distributions, behind one protocol; and the fitting of any model."""

from regreport.fitting.families.binomial import Binomial
from regreport.fitting.families.family import Family
from regreport.fitting.families.gaussian import Gaussian
from regreport.fitting.families.multinomial import Multinomial
from regreport.fitting.families.negbin import NegativeBinomial
from regreport.fitting.families.poisson import Poisson
from regreport.fitting.families.trials import Trials
from regreport.fitting.structures.absorbed import FixedEffects

FAMILIES: tuple[Family, ...] = (
    Gaussian(),
    Binomial(),
    Multinomial(),
    Poisson(),
    NegativeBinomial(),
    Trials(),
    FixedEffects(),
)
