"""One writer per format. Each sets blocks in the words of a locale, and none reads the output of another."""
