"""Definite noun phrases: which of them refer back, to what, and what that teaches."""
