:- module(learn_settings, [weight/2, budget/2]).

/** <module> The settings of the search for repairs

The objective that chooses among them has its own, in python/gramend/mending/settings.py.
*/

%!  weight(?Name, ?Value) is nondet.
%
%   Whole numbers are costs, in hundredths of a nat.

weight(unusual, 150).                   % the three grades of fault in prior/structure.pl
weight(odd, 400).
weight(wrong, 800).
weight(large_grammar, 60.0).            % the skeletons at which those count half
weight(orphan_share, 0.6).              % the chance that a rule has a label which lacks one
weight(sentence, 400).                  % what nominating a skeleton is worth
weight(tree_share, 0.2).                % how much of a tree's cost counts against that
weight(crowding, 0.8).                  % what is left of it once a rival has been chosen
weight(fragment, 500).                  % each piece of a sentence that is left unattached
weight(distance_decay, 3.5).            % the nats that a less similar rule loses of its say
weight(miss_decay, 0.3).                % and those it loses for each refuted answer
weight(default_vote, 0.03).             % the say of what holds in most grammars
weight(patience, 0.7).                  % how much a sentence counts against a constraint

%!  budget(?Name, ?Value) is nondet.

budget(beam, 20).                       % every list of best things is a multiple of this
budget(chart_steps, 400_000).           % for one sentence's chart, and for its needs
budget(feature_depth, 5).
budget(longest_sentence, 60).
