"""What a fit says about moving one feature: adjusted means, their sizes and their tests."""
