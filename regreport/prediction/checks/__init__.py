"""The checks that need the models that predict."""
