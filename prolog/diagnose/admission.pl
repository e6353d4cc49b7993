:- module(admission, [admission_causes/4]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(ordsets), [ord_intersection/2, ord_subtract/3, ord_union/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../parse/automaton', [grammar_parser/2]).
:- use_module('../revise/derivations', [derivation_rules/2, sentence_derivations/3]).
:- use_module('../revise/rewriting', [tightening_texts/3]).
:- use_module('../revise/tighten', [tightenings/4]).
:- use_module(wording, [listed/3, rule_line/3, rule_name/3]).

/** <module> Which rule lets in a sentence that must fail
*/

rivals_shown(2).

%!  admission_causes(+G, +Good:list, +Words, -Causes:list(dict)) is det.
%
%   Words parse. Causes, as in explain.pl, name the rules whose tightening would
%   stop that and keep the sentences Good. There is at least one.

admission_causes(G, Good0, Words, Causes) :-
    exclude(==(Words), Good0, Good),
    tightenings(G, Good, [Words], Tightenings),
    findall(Cause, tightening_cause(G, Tightenings, Cause), Found),
    ( Found == [] -> untightened_cause(G, Good, Words, Only), Causes = [Only] ; Causes = Found ).

tightening_cause(G, [Tightening], Cause) :-
    !,
    Tightening = tightening(_, _, _, Rivals),
    rivals_shown(Most),
    (   cause(G, "~w lets it in; this would shut it out:", Tightening, Cause)
    ;   limit(Most, ( member(Rival, Rivals), cause(G, "or else ~w; it would be:", Rival, Cause) ))
    ).
tightening_cause(G, Tightenings, Cause) :-
    member(Tightening, Tightenings),
    cause(G, "~w lets it in; with the other changes here, this would shut it out:", Tightening,
          Cause).

cause(G, Format, tightening(Changed, _, _, _),
      _{kind:too_loose, message:Message, line:Line, hypotheses:Texts}) :-
    tightening_texts(G, Changed, Texts),
    Changed = [Id-_|_],
    rule_name(G, Id, Name),
    rule_line(G, Id, Line),
    format(string(Heading), Format, [Name]),
    atomic_list_concat([Heading|Texts], '\n  ', Atom),
    atom_string(Atom, Message).

% What is left to suspect are the rules that it needs, less those that good sentences have.
untightened_cause(G, Good, Words, _{kind:rules_used, message:Message}) :-
    grammar_parser(G, Parser),
    rules_in_trees(Parser, Words, Trees),
    findall(Ids, ( member(Other, Good), rules_in_trees(Parser, Other, [Ids|_]) ), Lists),
    ord_union(Lists, Sound),
    ( Trees == [] -> Needed = [] ; ord_intersection(Trees, Needed) ),
    ord_subtract(Needed, Sound, Own),
    (   Good \== [], Own \== []
    ->  Suspects = Own, Format = "~w; it alone has ~w"
    ;   append(Trees, Used),
        sort(Used, All),
        exclude(is_entry(G), All, Phrasal),
        ( Phrasal == [] -> Suspects = All ; Suspects = Phrasal ),
        Format = "~w; it is built by ~w"
    ),
    maplist(rule_name(G), Suspects, Names),
    (   Names == []
    ->  Message = "it is too long or too ambiguous to analyse"
    ;   listed(and, Names, Listed),
        format(string(Message), Format, ["no constraint on a rule's features shuts it out", Listed])
    ).

rules_in_trees(Parser, Words, Trees) :-
    sentence_derivations(Parser, Words, Derivations),
    maplist(derivation_rules, Derivations, Trees).

is_entry(G, Id) :-
    G:rule(Id, _, [[_]]).
