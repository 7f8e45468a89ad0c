"""Models compared on held-out rows, and their predictions for new ones."""
