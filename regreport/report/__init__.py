"""Documents from an analysis: HTML, PDF, Markdown and LaTeX."""
