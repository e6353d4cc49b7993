"""Readers of sentence files and annotated text."""
