"""Why a sentence fails, what is amiss in a grammar, and how it does on a test suite."""
