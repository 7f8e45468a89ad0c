"""Numerical solvers, which take arrays, return records, and use only NumPy and SciPy."""
