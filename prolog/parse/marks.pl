:- module(marks,
          [ sentence_parts/4,
            sentence_words/2,
            root_category/3,
            named_label/3
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../grammar/text', [label_name/2]).
:- use_module(parser_tables, [label_number/3, parser_grammar/2, parser_width/2]).

/** <module> Sentences with something known of their trees

A sentence is a list of words, or

    marked(Words, Root, Barred)

Root is what the words must be: the `start`, or a phrase with one of `labels(Labels)`.
Barred is an ordered set of the spans `From-To` that no phrase may have.
*/

%!  sentence_parts(+Sentence, -Words:list(atom), -Root, -Barred:list(pair)) is det.
%!  sentence_words(+Sentence, -Words:list(atom)) is det.

sentence_parts(Sentence, Words, Root, Barred) :-
    (   Sentence = marked(_, _, _)
    ->  Sentence = marked(Words, Root, Barred)
    ;   Words-Root-Barred = Sentence-start-[]
    ).

sentence_words(Sentence, Words) :-
    sentence_parts(Sentence, Words, _, _).

%!  root_category(+Parser, +Root, ?Category) is nondet.

root_category(Parser, start, Category) :-
    parser_grammar(Parser, Grammar),
    Grammar:start(Category).
root_category(Parser, labels(Labels), Category) :-
    parser_grammar(Parser, Grammar),
    member(Label, Labels),
    ( Grammar:layout(Label, Arity, _) -> true ; Arity = 0 ),
    functor(Category, Label, Arity).

%!  named_label(+Parser, -Label:atom, -Name:string) is nondet.
%
%   Name is how users write Label. In a DCG, several labels may have one name.

named_label(Parser, Label, Name) :-
    parser_width(Parser, Width),
    between(1, Width, Number),
    label_number(Parser, Label, Number),
    label_name(Label, Name).
