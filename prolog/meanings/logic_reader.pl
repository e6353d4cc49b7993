:- module(logic_reader, [logic_term/2, is_logic_constant/1]).
:- use_module(library(dcg/basics), [blanks//0, eos//0, string//1]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(terms), [mapsubterms/3]).

/** <module> Reading NLTK's logic, with NLTK's precedence

The result is a term of lambda.pl. A quantifier is a constant applied to an
abstraction, and `DRS([x], [dog(x)])` is the constant 'DRS' applied to two lists.
*/

%!  logic_term(+Text, -Term) is semidet.
%
%   The holes `?1` and `@1` of a grammar's expression become `daughter(1)`.

logic_term(Text, Term) :-
    atom_codes(Text, Codes),
    ( phrase(( string(_), box_start ), Codes, _) -> Boxes = true ; Boxes = false ),
    phrase(tokens(Boxes, Tokens), Codes),
    phrase(expression(10, [], Read), Tokens),
    !,
    ( Boxes == true -> with_referents(Read, Term) ; Term = Read ).

box_start --> "(", blanks, "[".

%!  is_logic_constant(+Word:atom) is semidet.
%
%   To NLTK a single letter is a variable, and some words are operators.

is_logic_constant(Word) :-
    atom_codes(Word, [First|Codes]),
    code_type(First, csymf),
    forall(member(Code, Codes), code_type(Code, csym)),
    \+ forall(member(Code, Codes), code_type(Code, digit)),
    \+ keyword(Word, _).

tokens(Boxes, Tokens) -->
    blanks,
    (   eos
    ->  { Tokens = [] }
    ;   token(Boxes, Token),
        { Tokens = [Token|More] },
        tokens(Boxes, More)
    ).

token(Boxes, Symbol) -->
    symbol(Boxes, Symbol),
    !.
token(Boxes, Token) -->
    [First],
    word(Boxes, Codes),
    {   atom_codes(Word, [First|Codes]),
        ( keyword(Word, Symbol) -> Token = Symbol ; Token = name(Word) )
    }.

word(Boxes, [Code|Codes]) -->
    \+ symbol(Boxes, _),
    [Code],
    { \+ code_type(Code, space) },
    !,
    word(Boxes, Codes).
word(_, []) --> [].

symbol(_, <->) --> "<->" | "<=>".
symbol(_, ->) --> "->" | "=>".
symbol(_, =) --> "==" | "=".
symbol(_, '!=') --> "!=".
symbol(_, &) --> "&" | "^".
symbol(_, -) --> "-" | "!".
symbol(Boxes, Symbol) -->
    [Code],
    {   ( memberchk(Code, `\\.(),|`) ; Boxes == true, memberchk(Code, `[]+`) ),
        char_code(Symbol, Code)
    }.

keyword(and, &).
keyword(or, '|').
keyword(not, -).
keyword(implies, ->).
keyword(iff, <->).
keyword(all, binder(all)).
keyword(forall, binder(all)).
keyword(exists, binder(exists)).
keyword(exist, binder(exists)).
keyword(some, binder(exists)).
keyword(iota, binder(iota)).

infix(=, 4).
infix('!=', 4).
infix(&, 6).
infix(+, 6).
infix('|', 7).
infix(->, 8).
infix(<->, 9).

% Only what binds more tightly than Limit belongs to the expression.
expression(Limit, Bound, Term) -->
    primary(Bound, First),
    continued(Limit, Bound, First, Term).

continued(Limit, Bound, Left, Term) -->
    (   [Symbol], { infix(Symbol, Priority), Priority < Limit }
    ->  expression(Priority, Bound, Right),
        { joined(Symbol, Left, Right, Both) },
        continued(Limit, Bound, Both, Term)
    ;   { Limit > 3 }, arguments(Bound, Left, Applied)
    ->  continued(Limit, Bound, Applied, Term)
    ;   { Term = Left }
    ).

joined('!=', Left, Right, a(c(-), Equal)) :-
    !,
    joined(=, Left, Right, Equal).
joined(Symbol, Left, Right, a(a(c(Symbol), Left), Right)).

primary(Bound, Box) -->
    ( [name('DRS')] -> [] ; [] ),
    ['(', '['],
    !,
    list(Bound, Referents),
    ( [','] -> [] ; [] ),
    ['['],
    list(Bound, Conditions),
    [')'],
    { joined('DRS', Referents, Conditions, Box) }.
primary(Bound, Term) -->
    [name(Name)],
    { named(Name, Bound, Head) },
    ( arguments(Bound, Head, Applied) -> { Term = Applied } ; { Term = Head } ).
primary(Bound, a(c(-), Term)) -->
    [-],
    expression(2, Bound, Term).
primary(Bound, Term) -->
    [\],
    abstraction(lambda, 1, Bound, Term).
primary(Bound, Term) -->
    [binder(Quantifier)],
    abstraction(Quantifier, 5, Bound, Term).
primary(Bound, Term) -->
    ['('],
    expression(10, Bound, Term),
    [')'].

named(Name, Bound, Term) :-
    (   memberchk(Name, Bound)
    ->  Term = v(Name)
    ;   atom_codes(Name, [Mark|Digits]),
        memberchk(Mark, `?@`),
        atom_codes(Written, Digits),
        atom_number(Written, Index)
    ->  Term = daughter(Index)
    ;   Term = c(Name)
    ).

abstraction(Binder, Limit, Bound, Term) -->
    [name(Name)],
    (   ['.']
    ->  expression(Limit, [Name|Bound], Body)
    ;   abstraction(Binder, Limit, [Name|Bound], Body)
    ->  []
    ;   expression(Limit, [Name|Bound], Body)
    ),
    { Binder == lambda -> Term = l(Name, Body) ; Term = a(c(Binder), l(Name, Body)) }.

arguments(Bound, Function, Term) -->
    ['('],
    more_arguments(Bound, Function, Term).

more_arguments(Bound, Function, Term) -->
    expression(10, Bound, Argument),
    (   [',']
    ->  more_arguments(Bound, a(Function, Argument), Term)
    ;   [')'],
        { Term = a(Function, Argument) }
    ).

list(Bound, List) -->
    (   [']']
    ->  { List = c([]) }
    ;   expression(10, Bound, First),
        ( [','] -> [] ; [] ),
        list(Bound, Rest),
        { joined('[|]', First, Rest, List) }
    ).

% A referent reaches beyond its box, so it is one variable in the whole expression.
with_referents(Read, Term) :-
    findall(Name-_,
            ( sub_term(a(c('DRS'), List), Read), sub_term(a(c('[|]'), c(Name)), List) ),
            Referents),
    mapsubterms(referent(Referents), Read, Term).

referent(Referents, c(Name), r(Variable)) :-
    memberchk(Name-Variable, Referents).
