"""Grammars learned from example strings: Algorithms I, II and III, and state merging."""
