"""The results JSON: its records, how they are filled, and its schema."""
