"""Rule-removal experiments: remove rules, learn them back, and measure the result."""
