"""What the user asked for: options, formulas and the specification of a model."""
