:- module(grammar_convert, [convert_grammar/4]).
:- use_module(library(apply), [maplist/3, maplist/4, partition/4]).
:- use_module(library(lists), [append/2, append/3, clumped/2, member/2]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(dcg_declarations, [declaration_lines/3, label_nonterminal/3, tabled_labels/2]).
:- use_module(faults, [at_line/2, fault/2, in_source/2]).
:- use_module(notations, [must_be_notation/1, production_text/3, start_text/3]).
:- use_module(renaming, [new_names/3, renamed/3]).
:- use_module(store, [full_rule/4]).
:- use_module(text, [rule_skeleton/3]).
:- use_module(translate, [translated/4]).
:- use_module(ug_writer, [ug_declaration_text/2]).

/** <module> A grammar in another notation

The result gives every sentence as many parses as the original, or is refused.
*/

%!  convert_grammar(+G, +Name, +Notation, -Lines:list(string)) is det.
%
%   @throws gramend_error(Message), which names the first rule that Notation
%   cannot hold, and its line in the file called Name.

convert_grammar(G, Name, Notation, Lines) :-
    must_be_notation(Notation),
    in_source(Name, grammar_lines(G, Notation, Lines)).

grammar_lines(G, Notation, Lines) :-
    forall(G:open_vocabulary(Line),
           at_line(Line, fault("cannot convert to ~w a word that may be anything", [Notation]))),
    rule_counts(G, Counts),
    new_names(G, Notation, Names),
    findall(Label-Text,
            ( G:rule_origin(Id, Position, Line),
              at_line(Line, rule_line(G, Notation-Names, Counts, Id, Position, Label, Text))
            ),
            Rules),
    G:full_start(Start),
    explained("the start category", Notation,
              ( described(G, Notation-Names, [Start], [Description]),
                start_text(Notation, Description, StartLine)
              )),
    findall(Comment, declaration_comment(G, Notation, Comment), Comments),
    arranged(Notation, Start, StartLine, Rules, Body),
    (   Notation == dcg
    ->  append(Comments, Body, Written),
        prolog_declarations(G, Names, Counts, Written, Declarations)
    ;   Declarations = []
    ),
    append([Declarations, Comments, Body], Lines).

described(G, Notation-Names, Categories, Descriptions) :-
    translated(G, Notation, Categories, Translated),
    renamed(Names, Translated, Descriptions),
    (   memberchk(Notation, [cfg, pcfg, fcfg]),
        member([Word], Categories),
        sub_atom(Word, _, _, _, '\''),
        sub_atom(Word, _, _, _, '"')
    ->  fault("NLTK has no word with both kinds of quote", [])
    ;   true
    ).

% A category with no rules must fail, where Prolog would raise an error.
prolog_declarations(G, Names, Counts, Written, Lines) :-
    (   member(Text, Written),
        string_codes(Text, Codes),
        member(Code, Codes),
        Code > 127
    ->  Encoding = [":- encoding(utf8)."]
    ;   Encoding = []
    ),
    tabled_labels(G, Tabled),
    findall(Label,
            (   ( G:start(Category) ; G:rule(_, _, Daughters), member(Category, Daughters) ),
                Category \= [_],
                functor(Category, Label, _),
                \+ get_assoc(Label, Counts, _)
            ),
            Found),
    sort(Found, Undefined),
    maplist(declared(G, Names), [table, dynamic], [Tabled, Undefined], Lists),
    append([Encoding|Lists], Lines).

declared(G, Names, Property, Labels, Lines) :-
    findall(Name//Arity,
            (   member(Label, Labels),
                label_nonterminal(G, Label, Own//Arity),
                ( memberchk(label(Label)-Name, Names) -> true ; Name = Own )
            ),
            Nonterminals),
    declaration_lines(Property, Nonterminals, Lines).

rule_counts(G, Counts) :-
    findall(Label, ( G:rule(_, Mother, _), functor(Mother, Label, _) ), Labels),
    msort(Labels, Sorted),
    clumped(Sorted, Pairs),
    list_to_assoc(Pairs, Counts).

% A grammar without probabilities gives all the rules of a category the same.
rule_line(G, Notation-Names, Counts, Id, Position, Label, Text) :-
    full_rule(G, Id, Mother, Daughters),
    functor(Mother, Label, _),
    get_assoc(Label, Counts, Count),
    Probability is 1.0 / Count,
    rule_skeleton(Mother, Daughters, Skeleton),
    explained(Skeleton, Notation,
              (   G:production(Position, _, _, _, none)
              ->  described(G, Notation-Names, [Mother|Daughters], [Left|Right]),
                  production_text(Notation, production(Left, Right, Probability), Text)
              ;   fault("its probability would be lost", [])
              )).

explained(What, Notation, Goal) :-
    catch(Goal, grammar_fault(Cause),
          fault("cannot convert ~w to ~w: ~w", [What, Notation, Cause])).

% Declarations guide the learner and change no parse.
declaration_comment(G, Notation, Comment) :-
    G:declaration(Declaration),
    ug_declaration_text(Declaration, Text),
    ( Notation == dcg -> Mark = "% " ; Mark = "# " ),
    string_concat(Mark, Text, Comment).

% Prolog wants a nonterminal's rules together, and a DCG starts at its first.
arranged(dcg, Start, StartLine, Rules, Lines) :-
    !,
    functor(Start, Label, Arity),
    keysort(Rules, Grouped),
    partition(has_key(Label), Grouped, First, Others),
    functor(Open, Label, Arity),
    ( First \== [], Start =@= Open -> Declared = [] ; Declared = [StartLine] ),
    maplist(pairs_values, [First, Others], Lists),
    append([Declared|Lists], Lines).
arranged(_, _, StartLine, Rules, [StartLine|Lines]) :-
    pairs_values(Rules, Lines).

has_key(Key, Key-_).
