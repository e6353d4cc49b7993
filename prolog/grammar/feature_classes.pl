:- module(feature_classes, [feature_classes/2]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, transpose_pairs/2]).
:- use_module(description, [category_value/3, described_categories/3]).

/** <module> Features whose values can meet

Two values can be unified only if their features have one name, or are linked
by a chain of shared variables. Such features must encode their values alike.
*/

%!  feature_classes(+Statements, -Classes:list(list(atom))) is det.
%
%   Classes partition the features of Statements. Each is ordered.

feature_classes(Statements, Classes) :-
    findall(Linked, linked_features(Statements, Linked), Found),
    sort(Found, Links),
    findall(Feature, ( member(Linked, Links), member(Feature, Linked) ), All),
    sort(All, Features),
    findall(Feature-_, member(Feature, Features), Pairs),
    list_to_assoc(Pairs, ClassOf),
    maplist(merge_classes(ClassOf), Links),
    numbervars(Pairs, 0, _),
    transpose_pairs(Pairs, ByClass),
    group_pairs_by_key(ByClass, Groups),
    findall(Class, member(_-Class, Groups), Classes).

linked_features(Statements, Linked) :-
    described_categories(Statements, _, Categories),
    numbervars(Categories, 0, _),
    findall(Key-Feature,
            ( member(Category, Categories),
              category_value(Category, Feature, Value),
              ( Value = '$VAR'(_) -> Key = Value ; Key = Feature )
            ),
            Uses),
    sort(Uses, Sorted),
    group_pairs_by_key(Sorted, Groups),
    member(_-Linked, Groups).

merge_classes(ClassOf, Features) :-
    maplist(in_class(ClassOf, _), Features).

in_class(ClassOf, Class, Feature) :-
    get_assoc(Feature, ClassOf, Class).
