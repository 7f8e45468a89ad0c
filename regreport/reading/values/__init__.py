"""The last stage: text becomes numbers, dates, durations and levels."""
