"""The report's templates and stylesheet."""
