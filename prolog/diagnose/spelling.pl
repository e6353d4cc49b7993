:- module(spelling, [near_names/3, same_letters/2, without_punctuation/2]).
:- use_module(library(lists), [member/2, reverse/2]).
:- use_module(library(pairs), [pairs_values/2]).

/** <module> Names that a slip of the finger could have made
*/

%!  near_names(+Name:atom, +Names:list(atom), -Near:list(atom)) is det.
%
%   Near are the other Names that differ from Name in letter case or by few
%   edits, nearest first. The shorter the name, the fewer edits count as a slip.

near_names(Name, Names, Near) :-
    lower_codes(Name, Codes),
    length(Codes, Length),
    findall(Edits-Other,
            (   member(Other, Names),
                Other \== Name,
                atom_length(Other, OtherLength),
                allowed_edits(Length, OtherLength, Most),
                lower_codes(Other, OtherCodes),
                once(( between(0, Most, Edits), within_edits(Edits, Codes, OtherCodes) ))
            ),
            Found),
    sort(Found, Sorted),
    pairs_values(Sorted, Near).

allowed_edits(Length1, Length2, Most) :-
    Longer is max(Length1, Length2),
    ( Longer < 3 -> Most = 0 ; Longer < 7 -> Most = 1 ; Most = 2 ),
    abs(Length1 - Length2) =< Most.

lower_codes(Name, Codes) :-
    downcase_atom(Name, Lower),
    atom_codes(Lower, Codes).

within_edits(_, [], []) :-
    !.
within_edits(Edits, [Code|Codes1], [Code|Codes2]) :-
    !,
    within_edits(Edits, Codes1, Codes2).
within_edits(Edits, Codes1, Codes2) :-
    succ(Fewer, Edits),
    edit(Codes1, Codes2, Rest1, Rest2),
    within_edits(Fewer, Rest1, Rest2).

% Numbered names, such as ARG1 and ARG2, differ on purpose.
edit([A|Rest1], [B|Rest2], Rest1, Rest2) :- \+ ( code_type(A, digit), code_type(B, digit) ).
edit([A|Rest1], Rest2, Rest1, Rest2) :- \+ code_type(A, digit).
edit(Rest1, [B|Rest2], Rest1, Rest2) :- \+ code_type(B, digit).
edit([A, B|Rest1], [B, A|Rest2], Rest1, Rest2).

%!  same_letters(+Name1, +Name2) is semidet.
%
%   The names differ in letter case at most.

same_letters(Name1, Name2) :-
    downcase_atom(Name1, Lower),
    downcase_atom(Name2, Lower).

%!  without_punctuation(+Word, -Bare) is nondet.
%
%   Bare is Word less up to four marks at each end.

without_punctuation(Word, Bare) :-
    atom_chars(Word, Chars),
    trimmed(4, Chars, Later),
    reverse(Later, Backwards),
    trimmed(4, Backwards, Inner),
    reverse(Inner, Letters),
    atom_chars(Bare, Letters),
    Bare \== Word.

trimmed(_, Chars, Chars).
trimmed(Most, [Mark, Next|Chars], Trimmed) :-
    succ(Fewer, Most),
    \+ char_type(Mark, alnum),
    trimmed(Fewer, [Next|Chars], Trimmed).
