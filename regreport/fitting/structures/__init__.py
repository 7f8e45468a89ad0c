"""What a model has beside its terms, such as absorbed levels."""
