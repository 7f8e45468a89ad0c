"""What the checks do to the conclusions: remedies tried, and the claims that survive."""
