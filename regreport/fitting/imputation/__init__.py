"""Multiple imputation of the features' gaps, by chained equations."""
