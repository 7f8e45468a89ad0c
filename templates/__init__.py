"""The layout, the stylesheet, and the words of each language."""
