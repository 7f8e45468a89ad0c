"""Multiple imputation of the features' missing values, by chained equations."""
