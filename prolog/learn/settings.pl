:- module(learn_settings, [weight/2, budget/2]).

/** <module> Every number that the search for repairs depends on

The objective that chooses among repairs has its own in python/gramend/mending/settings.py.
*/

:- dynamic weight/2, budget/2.
%!  weight(?Name, ?Value) is nondet.
%
%   Costs are in hundredths of a nat, and shares between 0 and 1.

weight(unusual, 150).
weight(odd, 400).
weight(wrong, 800).
weight(sequence_share, 0.6).
weight(sentence, 400).
weight(tree_share, 0.2).
weight(fragment, 500).
weight(crowding, 0.8).

%!  budget(?Name, ?Value) is nondet.

budget(beam, 20).
budget(nominees, 200).
