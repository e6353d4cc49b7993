:- module(logic_writer, [logic_text/2]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(dcg/basics), [atom//1]).
:- use_module(library(dcg/high_order), [sequence//3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../grammar/description', [phrase_text/2]).

/** <module> Writing a reading as NLTK prints its logic
*/

%!  logic_text(+Reading, -Text:string) is det.
%
%   Reading is as in lambda.pl. A variable that stands for a function is P, Q or
%   the like, one that stands for an individual is x or y, and an unbound one is `?`.

logic_text(Reading, Text) :-
    copy_term(Reading, Named),
    findall(Name, ( sub_term(Name, Named), atom(Name) ), Taken),
    name_bound(Named, Named, Taken, _),
    term_variables(Named, Unbound),
    foldl(name_unbound, Unbound, _, _),
    phrase_text(logic(Named), Text).

name_unbound(?, State, State).

name_bound(Whole, Term, Taken0, Taken) :-
    (   compound(Term)
    ->  (   Term = \(Variable, _)
        ->  name_variable(Whole, Variable, Taken0, Taken1)
        ;   Term = 'DRS'(Referents, _), is_list(Referents)
        ->  foldl(name_variable(Whole), Referents, Taken0, Taken1)
        ;   Taken1 = Taken0
        ),
        Term =.. [_|Parts],
        foldl(name_bound(Whole), Parts, Taken1, Taken)
    ;   Taken = Taken0
    ).

name_variable(Whole, Variable, Taken0, Taken) :-
    (   var(Variable)
    ->  ( is_applied(Variable, Whole) -> Letters = ['P', 'Q', 'R'] ; Letters = [x, y, z] ),
        once(( between(0, inf, Round),
               member(Letter, Letters),
               ( Round =:= 0 -> Variable = Letter ; atom_concat(Letter, Round, Variable) ),
               \+ memberchk(Variable, Taken0)
             )),
        Taken = [Variable|Taken0]
    ;   Taken = Taken0
    ).

is_applied(Variable, Whole) :-
    sub_term(Part, Whole),
    compound(Part),
    compound_name_arguments(Part, '$apply', [Head|_]),
    Head == Variable,
    !.

logic(Term) -->
    { is_list(Term) },
    !,
    "[", sequence(logic, `, `, Term), "]".
logic(Term) -->
    { atomic(Term) },
    !,
    atom(Term).
logic(\(Variable, Body)) -->
    !,
    "\\", binding(\, Variable, Body).
logic(-(Term)) -->
    !,
    "-", logic(Term).
logic(Term) -->
    { Term =.. [Name|Parts] },
    compound(Name, Parts).

compound(Name, [\(Variable, Body)]) -->
    { memberchk(Name, [all, exists, iota]) },
    !,
    atom(Name), " ", binding(Name, Variable, Body).
compound(Name, [Left, Right]) -->
    { memberchk(Name, [&, '|', ->, <->, =, +]) },
    !,
    "(", operand(Name, Left), " ", atom(Name), " ", operand(Name, Right), ")".
compound('$apply', [Head|Parts]) -->
    !,
    compound(Head, Parts).
compound(Name, Parts) -->
    atom(Name), "(", sequence(logic, `,`, Parts), ")".

binding(Name, Variable, Body) -->
    logic(Variable),
    (   { Name == (\) -> Body = \(Next, Rest) ; Body =.. [Name, \(Next, Rest)] }
    ->  " ", binding(Name, Next, Rest)
    ;   ".", logic(Body)
    ).

operand(Name, Term) -->
    (   { memberchk(Name, [&, '|']), Term =.. [Name, Left, Right] }
    ->  operand(Name, Left), " ", atom(Name), " ", operand(Name, Right)
    ;   logic(Term)
    ).
