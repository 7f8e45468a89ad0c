"""Several formulas: their table, and what page one says of it."""
