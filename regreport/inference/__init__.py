"""Coefficients, tests and influence; the only package that talks to statsmodels."""
