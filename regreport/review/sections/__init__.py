"""What verify and diff say, as blocks."""
