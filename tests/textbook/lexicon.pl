entry(name, ada).
entry(name, bo).
entry(noun, cat).
entry(noun, dog).
entry(iv, sleeps).
entry(tv, sees).
