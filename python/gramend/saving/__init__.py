"""Saving repairs without losing anything that a file holds."""
