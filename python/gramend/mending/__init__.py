"""Learning missing rules, and experiments that measure it."""
