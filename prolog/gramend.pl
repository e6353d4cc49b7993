:- module(gramend,
          [ load/1, load/2, reload/0,
            parse/1, parse/2, best/1, best/2, weights/1, explain/1, generate/1, check_grammar/0,
            meaning/1, chart/1, chart/2, needs/1, needs/2,
            hypothesise/1, hypothesise/2, accept/1, constraints/1,
            rules/0, rules/1, add_rule/1, drop_rule/1, undo/0, changes/0,
            commands/0,
            op(990, xfx, ==>)
          ]).
:- use_module(library(apply), [exclude/3, maplist/2, maplist/3, maplist/4]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(random), [random_between/3]).
:- use_module(diagnose/admission, [admission_causes/4]).
:- use_module(diagnose/brackets, [bracket_causes/4]).
:- use_module(diagnose/check, [grammar_findings/2]).
:- use_module(grammar/faults, [refuse/2]).
:- use_module(grammar/text, [rule_skeleton/3]).
:- use_module(learn/constraints, [load_constraints/1]).
:- use_module(parse/automaton, [grammar_parser/2]).
:- use_module(parse/generation, [generate/4]).
:- use_module(parse/parser_tables, [known_word/2]).
:- use_module(parse/parsing, [parse_words/5]).
:- use_module(revise/rewriting, [covered_rules/4]).
:- use_module(repl/hypotheses, [show_hypotheses/5, shown_hypothesis/3]).
:- use_module(repl/listings,
              [ numbered_rule_text/3, show_causes/1, show_chart/3, show_needs/3, show_parses/2,
                show_rules/2
              ]).
:- use_module(repl/meanings, [show_meanings/3, split_meaning/4]).
:- use_module(repl/ranking, [rank_by/1, show_best/3]).
:- use_module(repl/sentences, [read_sentence/3]).
:- use_module(repl/workspace,
              [ change_workspace/1, expect_words/1, open_workspace/2, reopen_workspace/0,
                undo_change/1, workspace_change/1, workspace_file/1, workspace_grammar/1
              ]).

/** <module> Gramend at the Prolog toplevel

    $ swipl prolog/gramend.pl
    ?- load('grammars/english.ug').
    ?- parse("mary seeks clients").
    ?- hypothesise("mary seeks clients").
    ?- accept(1).

A sentence is a text, split at white space, or a list of words. Either may
bracket its phrases; see repl/sentences.pl.
*/

:- multifile prolog:message//1.

prolog:message(gramend_error(Message)) -->
    ['~w'-[Message]].
prolog:message(unhandled_exception(gramend_error(Message))) -->
    ['~w'-[Message]].

%!  commands is det.
%
%   Print a line about each predicate.

commands :-
    forall(command(Usage, Purpose), format("  ~w~t~36|~w~n", [Usage, Purpose])).

command('parse("a sentence").', "count its parses and show the first trees").
command('best("a sentence").', "its likeliest tree; best(S, 3) for three").
command('weights([[[a, phrase], first]]).', "rank trees by weights from these sentences").
command('meaning("a sentence").', "its readings; hypothesise takes \"a sentence => meaning\"").
command('explain("a sentence").', "say why it fails; with a * first, which rule lets it in").
command('chart("a sentence").', "its complete and incomplete edges; chart(S, np) for one label").
command('needs("a sentence").', "what would complete it; needs(S, np) for one label").
command('hypothesise(["one", "or more"]).', "numbered repairs; hypothesise(S, paper) as published").
command('hypothesise(["good", "* bad"]).', "the same, and tightenings that shut a sentence out").
command('hypothesise("saw [np old men]").', "repairs that give these phrases").
command('accept(1).', "make that repair").
command('rules.', "the numbered rules; rules(np) for one label, with its words").
command('add_rule("a rule").', "in the grammar's notation").
command('drop_rule(7).', "by number, or by skeleton, as in drop_rule(\"vp -> v np\")").
command('undo.  changes.', "take back the last change; list them all").
command('generate(5).  check_grammar.', "random sentences; slips in the grammar").
command('constraints(File).', "hold hypotheses to File's forbidden/2").
command('reload.  load(File).', "read the file again, or another; no file is ever written").
command('commands.  halt.', "this list; leave").

%!  load(+File) is det.
%!  load(+File, +Options) is det.
%
%   Work on the grammar in File. Options are start(Category) and encoding(Name).

load(File) :-
    load(File, []).

load(File, Options) :-
    must_be(atomic, File),
    replacing_grammar(open_workspace(File, Options)).

%!  reload is det.
%
%   Read the file again. Changes made here are printed, and forgotten.

reload :-
    replacing_grammar(reopen_workspace).

replacing_grammar(Load) :-
    findall(Change, workspace_change(Change), Changes),
    call(Load),
    forall(member(Change, Changes), show_change(Change, "no longer ")),
    workspace_grammar(G),
    workspace_file(File),
    predicate_property(G:rule(_, _, _), number_of_clauses(Count)),
    format("~w: ~D rules and entries~n", [File, Count]),
    forall(G:warning(Line, _, Message), format("~w:~d: warning: ~w~n", [File, Line, Message])).

%!  parse(+Sentence) is det.
%
%   Print the number of parses and the first trees.

parse(Sentence) :-
    grammar_words(Sentence, G, Words),
    show_parses(G, Words).

%!  parse(+Sentence, -Count) is det.
%
%   Count is the number of parses, `infinite` or `limit`. Nothing is printed.

parse(Sentence, Count) :-
    grammar_words(Sentence, G, Words),
    grammar_parser(G, Parser),
    parse_words(Parser, Words, 0, Outcome, _),
    (   integer(Outcome)
    ->  Count = Outcome
    ;   memberchk(Outcome-Plain, [unknown(_)-0, infinite(_, _)-infinite, _-limit]),
        Count = Plain
    ).

%!  best(+Sentence) is det.
%!  best(+Sentence, +Count) is det.
%!  weights(+Sentences:list) is det.
%
%   Print the likeliest trees, by a .pcfg's probabilities or by weights from
%   Sentences; see rank_by/1.

best(Sentence) :-
    best(Sentence, 1).

best(Sentence, Count) :-
    must_be(positive_integer, Count),
    grammar_words(Sentence, G, Words),
    show_best(G, Words, Count).

weights(Sentences) :-
    rank_by(Sentences).

%!  meaning(+Sentence) is det.
%
%   Print its first readings or, for `"sentence => meaning"`, whether it has that one.

meaning(Line) :-
    workspace_grammar(Before),
    split_meaning(Before, Line, Sentence, Meaning),
    grammar_words(Sentence, G, Words),
    show_meanings(G, Words, Meaning).

%!  explain(+Sentence) is det.
%
%   Say why it fails or, if it is starred, which rule lets it in.

explain(Sentence) :-
    judged_sentence(Sentence, Judgement-(Given-Phrases)),
    grammar_words(Given, G, Words),
    parse(Words, Count),
    (   Judgement-Count == good-0
    ->  bracket_causes(G, Words-Phrases, false, Causes)
    ;   show_parses(G, Words),
        (   Judgement == good
        ->  bracket_causes(G, Words-Phrases, true, Causes)
        ;   Count == 0
        ->  Causes = []
        ;   admission_causes(G, [], Words, Causes)
        )
    ),
    show_causes(Causes).

%!  generate(+Count) is det.

generate(Count) :-
    must_be(nonneg, Count),
    workspace_grammar(G),
    random_between(0, 1000000, Seed),
    generate(G, Count, [seed(Seed)], Sentences),
    forall(( member(Words, Sentences), atomic_list_concat(Words, ' ', Text) ), writeln(Text)).

%!  check_grammar is det.

check_grammar :-
    workspace_grammar(G),
    workspace_file(File),
    grammar_findings(G, Findings),
    ( Findings == [] -> format("~w: nothing amiss~n", [File]) ; true ),
    forall(( member(finding(Line, _, Message), Findings),
             ( Line == 0 -> Place = File ; Place = File:Line )
           ),
           format("~w: ~w~n", [Place, Message])).

%!  chart(+Sentence) is det.
%!  chart(+Sentence, ?Label) is det.
%!  needs(+Sentence) is det.
%!  needs(+Sentence, ?Label) is det.
%
%   Print the edges or the needs, all or those with Label. Positions count from 0.

chart(Sentence) :-
    chart(Sentence, _).

chart(Sentence, Name) :-
    grammar_words(Sentence, G, Words),
    label(Name, Label),
    show_chart(G, Words, Label).

needs(Sentence) :-
    needs(Sentence, _).

needs(Sentence, Name) :-
    grammar_words(Sentence, G, Words),
    label(Name, Label),
    show_needs(G, Words, Label).

%!  hypothesise(+Sentences) is det.
%!  hypothesise(+Sentences, +Method) is det.
%
%   Print numbered repairs for a sentence, or for a list of strings or of word
%   lists. Starred ones must fail. Method is `gramend` or `paper`.

hypothesise(Sentences) :-
    hypothesise(Sentences, gramend).

hypothesise(Given, Method) :-
    must_be(oneof([gramend, paper]), Method),
    (   is_list(Given),
        member(Item, Given),
        ( string(Item) ; is_list(Item) ; atom(Item), sub_atom(Item, _, _, _, ' ') )
    ->  Lines = Given
    ;   Lines = [Given]
    ),
    workspace_grammar(Before),
    maplist(split_meaning(Before), Lines, Sentences, Written),
    maplist(judged_sentence, Sentences, Judged),
    pairs_keys_values(Pairs, Judged, Written),
    findall(Words-Meaning, member((good-(Words-_))-Meaning, Pairs), Meanings),
    findall(Word, ( member(_-(Words-_), Judged), member(Word, Words) ), All),
    grammar_words(All, G, _),
    findall(Sentence, member(good-Sentence, Judged), Good),
    findall(Words, member(bad-(Words-_), Judged), Bad),
    show_hypotheses(G, Method, Good, Meanings, Bad).

%!  accept(+Number) is det.
%
%   Add the repair that hypothesise/1 last showed under Number, in the place of
%   any rules that it tightens or relaxes.

accept(Number) :-
    must_be(integer, Number),
    workspace_grammar(G),
    shown_hypothesis(Number, Text, Replaced),
    findall(Id-Old,
            (   member(Old, Replaced),
                covered_rules(G, same, Old, Ids),
                member(Id, Ids)
            ),
            Dropped),
    (   Replaced == []
    ->  add_rule(Text)
    ;   forall(member(Old, Replaced), memberchk(_-Old, Dropped))
    ->  change(replaced(Dropped, Text))
    ;   refuse("the rule that it revises has changed; try hypothesise/1 again", [])
    ).

%!  constraints(+File) is det.

constraints(File) :-
    load_constraints(File).

%!  rules is det.
%!  rules(+Label) is det.
%
%   Print the rules that are not lexical entries, or everything that builds Label.

rules :-
    workspace_grammar(G),
    findall(Rule, ( G:rule(Rule, _, Daughters), Daughters \= [[_]] ), Rules),
    show_rules(G, Rules).

rules(Name) :-
    workspace_grammar(G),
    label(Name, Label),
    findall(Rule, ( G:rule(Rule, Mother, _), functor(Mother, Label, _) ), Rules),
    show_rules(G, Rules).

%!  add_rule(+Rule) is det.
%
%   Rule is a text in the grammar's notation or, for `.ug` and DCG, a term.

add_rule(Rule) :-
    must_be(nonvar, Rule),
    (   atomic(Rule)
    ->  Written = Rule
    ;   copy_term(Rule, Named),
        numbervars(Named, 0, _, [singletons(true)]),
        format(string(Written), "~W", [Named, [quoted(true), numbervars(true), module(gramend)]])
    ),
    workspace_grammar(G),
    split_string(Written, "", " \t\n", [Bare]),
    (   ( G:notation(ug) ; G:notation(dcg) ),
        \+ sub_string(Bare, _, 1, 0, ".")
    ->  string_concat(Bare, ".", Text)
    ;   Text = Bare
    ),
    change(added(Text)).

%!  drop_rule(+Rule) is det.
%
%   Rule is a number, or a skeleton that only one rule has.

drop_rule(Rule) :-
    must_be(atomic, Rule),
    workspace_grammar(G),
    findall(Number, named_rule(G, Rule, Number), Numbers),
    (   Numbers = [Number]
    ->  numbered_rule_text(G, Number, Text),
        change(dropped(Number, Text))
    ;   Numbers == []
    ->  refuse("there is no rule ~w; rules/0 lists them", [Rule])
    ;   show_rules(G, Numbers),
        refuse("several rules are ~w; drop one by its number", [Rule])
    ).

named_rule(G, Number, Number) :-
    integer(Number),
    !,
    G:rule(Number, _, _).
named_rule(G, Name, Number) :-
    normalize_space(string(Skeleton), Name),
    G:rule(Number, Mother, Daughters),
    rule_skeleton(Mother, Daughters, Own),
    Own == Skeleton.

change(Change) :-
    change_workspace(Change),
    show_change(Change, "").

%!  undo is det.
%!  changes is det.

undo :-
    undo_change(Change),
    show_change(Change, "no longer ").

changes :-
    forall(workspace_change(Change), show_change(Change, "")).

show_change(added(Text), Prefix) :-
    format("~wadded: ~w~n", [Prefix, Text]).
show_change(dropped(_, Text), Prefix) :-
    format("~wdropped: ~w~n", [Prefix, Text]).
show_change(replaced(Dropped, Text), Prefix) :-
    forall(member(Number-Old, Dropped), show_change(dropped(Number, Old), Prefix)),
    show_change(added(Text), Prefix).

% A star is a mark, unless it is part of one of the grammar's words.
judged_sentence(Given, Judgement-Sentence) :-
    workspace_grammar(G),
    read_sentence(G, Given, Written-Phrases),
    grammar_parser(G, Parser),
    (   Written = [First|Later],
        atom_concat(*, Rest, First),
        \+ known_word(Parser, First)
    ->  Judgement = bad,
        exclude(==(''), [Rest|Later], Words),
        Sentence = Words-[]
    ;   Judgement-Sentence = good-(Written-Phrases)
    ).

grammar_words(Sentence, G, Words) :-
    workspace_grammar(Before),
    read_sentence(Before, Sentence, Words-_),
    expect_words(Words),
    workspace_grammar(G).

label(Name, Label) :-
    ( var(Name) -> true ; format(atom(Label), "~w", [Name]) ).
