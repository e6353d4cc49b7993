:- module(dcg_writer,
          [ dcg_rule_text/2,
            dcg_value_text/2,
            nonterminal_name/2
          ]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [append/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(dcg_deferred, [deferred_goal/3]).
:- use_module(variables, [name_variables/2]).

/** <module> Writing descriptions as DCG rules

A category lists every argument of its nonterminal, in order.
*/

%!  dcg_rule_text(+Production, -Text:string) is det.

dcg_rule_text(Production, Text) :-
    copy_term(Production, production(Mother0, Daughters, _)),
    without_deferred(Mother0, Mother, Goals, []),
    name_variables(upper, [Mother, Daughters, Goals]),
    joined_words(Daughters, Items0),
    ( Items0 == [] -> Items1 = [[]] ; Items1 = Items0 ),
    append(Items1, Goals, Items),
    maplist(dcg_value_text, [Mother|Items], [Head|Parts]),
    atomic_list_concat(Parts, ', ', Body),
    format(string(Text), "~w --> ~w.", [Head, Body]).

joined_words([], []).
joined_words([Daughter|Daughters], Items) :-
    joined_words(Daughters, Items0),
    (   Daughter = [Word],
        Items0 = [[Next|Words]|Rest]
    ->  Items = [[Word, Next|Words]|Rest]
    ;   Items = [Daughter|Items0]
    ).

% Each deferred term goes back to being a goal at the end of the rule.
without_deferred(Value0, Value, Goals0, Goals) :-
    (   compound(Value0)
    ->  Value0 =.. [Functor|Arguments0],
        foldl(without_deferred, Arguments0, Arguments, Goals0, Goals1),
        Inner =.. [Functor|Arguments],
        (   Inner = term('$result', [Call, Value, Written])
        ->  ( var(Written) -> Goals1 = [term({}, [Call])|Goals] ; Goals1 = Goals ),
            Written = true
        ;   Inner = term(Name, Inputs),
            Term =.. [Name|Inputs],
            deferred_goal(Goal, Value, Term)
        ->  Goal =.. [Predicate|Values],
            Goals1 = [term({}, [term(Predicate, Values)])|Goals]
        ;   Value = Inner,
            Goals1 = Goals
        )
    ;   Value = Value0,
        Goals0 = Goals
    ).

%!  dcg_value_text(+Description, -Text:string) is det.
%
%   Description is a category, a word or a value, with its variables named.

dcg_value_text(Description, Text) :-
    prolog_term(Names, Description, Term),
    once(length(Names, _)),
    format(string(Written), "~W",
           [ Term, [ quoted(true), spacing(next_argument), variable_names(Names),
                     priority(999), module(system)
                   ]
           ]),
    (   Description = record(_, []),
        (   current_op(_, _, system:Term)
        ;   string_code(1, Written, First),
            code_type(First, prolog_symbol)
        )
    ->  format(string(Text), "(~w)", [Written])
    ;   Text = Written
    ).

prolog_term(Names, Description, Term) :-
    (   Description = variable(Name)
    ->  memberchk(Name=Term, Names)
    ;   Description = record(Label, Pairs)
    ->  nonterminal_name(Label, Name),
        pairs_values(Pairs, Values),
        prolog_term(Names, term(Name, Values), Term)
    ;   Description = term(Name, Values)
    ->  maplist(prolog_term(Names), Values, Arguments),
        Term =.. [Name|Arguments]
    ;   Description = [Head|Tail]
    ->  prolog_term(Names, term('[|]', [Head, Tail]), Term)
    ;   Term = Description
    ).

%!  nonterminal_name(+Label, -Name) is det.
%
%   Nonterminals that differ only in arity have labels such as `'np//2'`.

nonterminal_name(Label, Name) :-
    (   atomic_list_concat([Plain, Arity], //, Label),
        atom_number(Arity, _)
    ->  Name = Plain
    ;   Name = Label
    ).
