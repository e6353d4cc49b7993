"""The least edits of a rule that let it match a sentence, whatever the grammar's notation."""
