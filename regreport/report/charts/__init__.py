"""Charts as plain data. `plots` says what each shows, and `drawing` turns one into SVG."""
