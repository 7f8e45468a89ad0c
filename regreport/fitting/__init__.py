"""Models are fitted here: families, structures, covariances, tests, comparisons and imputation."""
