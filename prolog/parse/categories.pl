:- module(categories,
          [ category_id/2,
            category/2,
            category_label/2,
            category_count/1,
            forget_categories/0
          ]).

/** <module> Names for categories

Charts hold names, not feature terms. A name depends on the category alone,
never on the order of work, so results are the same for any number of threads.
*/

:- dynamic stored/2.

%!  category_id(+Category, -Id:atom) is det.
%
%   Categories have the same Id exactly when they are variants.

category_id(Category, Id) :-
    atom(Category),
    !,
    Id = Category.
category_id(Category, Id) :-
    variant_sha1(Category, Id),
    (   stored(Id, _)
    ->  true
    ;   assertz(stored(Id, Category)),
        flag(gramend_categories, Count, Count + 1)
    ).

%!  category(+Id, ?Category) is semidet.
%
%   Category unifies with a fresh copy of what Id names. A word, `[Word]`,
%   and a category without features name themselves.

category(Id, Category) :-
    (   atom(Id),
        stored(Id, Category)
    ->  true
    ;   Category = Id
    ).

%!  category_label(+Daughter, -Label) is det.
%
%   A word is its own label.

category_label([Word], Label) :-
    !,
    Label = [Word].
category_label(Category, Label) :-
    functor(Category, Label, _).

%!  category_count(-Count) is det.

category_count(Count) :-
    get_flag(gramend_categories, Count).

%!  forget_categories is det.
%
%   Every Id given out so far becomes meaningless.

forget_categories :-
    retractall(stored(_, _)),
    set_flag(gramend_categories, 0).
