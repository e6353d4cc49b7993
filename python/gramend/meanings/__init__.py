"""The meanings of sentences: checking them, and giving them to learned rules."""
