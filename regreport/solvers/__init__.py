"""Arrays in, records out; NumPy and SciPy only."""
