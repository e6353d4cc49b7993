"""Presentation: results as terminal text, as a web page and in Jupyter."""
