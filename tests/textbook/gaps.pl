% Gaps threaded through difference lists.
:- [lexicon].

s --> {G = []}, sent(G-G).
sent(F0-F) --> np(F0-F1), vp(F1-F).
np([gap|F]-F) --> [].
np(F-F) --> word(name).
np(F-F) --> [the], word(noun), rel.
vp(F-F) --> word(iv).
vp(F) --> word(tv), np(F).
rel --> [].
rel --> [that], sent([gap]-[]).
prep --> [near].

word(Kind) --> [W], {entry(Kind, W)}.
