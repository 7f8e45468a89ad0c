"""One file for each family of distributions, behind one protocol; and the fitting of any model."""

from regreport.families.binomial import Binomial
from regreport.families.family import Family
from regreport.families.gaussian import Gaussian
from regreport.families.multinomial import Multinomial

FAMILIES: dict[str, Family] = {family.name: family for family in (Gaussian(), Binomial(), Multinomial())}
