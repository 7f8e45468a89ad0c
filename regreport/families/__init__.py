"""One file for each family of distributions, behind one protocol; and the fitting of any model."""

from regreport.families.binomial import Binomial
from regreport.families.family import Family
from regreport.families.fixed_effects import FixedEffects
from regreport.families.gaussian import Gaussian
from regreport.families.multinomial import Multinomial
from regreport.families.negbin import NegativeBinomial
from regreport.families.poisson import Poisson
from regreport.families.trials import Trials

FAMILIES: tuple[Family, ...] = (
    Gaussian(),
    Binomial(),
    Multinomial(),
    Poisson(),
    NegativeBinomial(),
    Trials(),
    FixedEffects(),
)
