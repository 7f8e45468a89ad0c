"""Documents from an analysis: HTML, PDF, Word, Markdown and LaTeX."""
