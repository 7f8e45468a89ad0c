"""The search for the reported model: its steps, the remedies of failed checks, and what it assumes."""
