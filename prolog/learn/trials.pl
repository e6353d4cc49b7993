:- module(trials,
          [ open_batch/3,
            close_batch/1,
            batch_trials/5
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module(library(ordsets), [ord_subset/2, ord_subtract/3]).
:- use_module('../parse/batch_chart',
              [batch_chart/4, batch_growth/4, batch_roots/2, batch_steps/2, grown_batch/3,
               growth_roots/3]).
:- use_module('../parse/parallel', [start_thread/2]).
:- use_module('../parse/parser_tables', [added_rule_id/2, parser_rule/4]).
:- use_module(needs, [within_budget/1]).
:- use_module(settings, [budget/2]).

/** <module> Trying rules on a batch of sentences

A batch's chart is far too large to copy, so it stays in a thread of its own
between requests. (An engine would do, but SWI-Prolog 9.0.4 crashes when one changes threads.)
*/

%!  open_batch(+Parser, +Sentences, -Batch) is det.
%!  close_batch(+Batch) is det.

open_batch(Parser, Sentences, batch(Thread, Replies)) :-
    message_queue_create(Replies),
    start_thread(catch(serve(Parser, Sentences, Replies), Error,
                       thread_send_message(Replies, thrown(Error))),
                 Thread).

close_batch(batch(Thread, Replies)) :-
    catch(thread_signal(Thread, throw(closed)), error(existence_error(thread, _), _), true),
    thread_join(Thread, _),
    message_queue_destroy(Replies).

%!  batch_trials(+Batch, +Accepted:list(pair), +Trials:list(list(pair)), +Leeway, -Parses) is det.
%
%   Parses has the bits (see batch_roots/2) of the sentences that parse with the
%   Accepted rules, and then those that each of Trials adds. A trial that adds more
%   than Leeway times the chart gives `null`, and so does everything if the accepted
%   rules blow it up.

batch_trials(batch(Thread, Replies), Accepted, Trials, Leeway, Parses) :-
    maplist(added_rule_id, Accepted, Ids0),
    sort(Ids0, Ids),
    thread_send_message(Thread, try(Ids, Trials, Leeway)),
    thread_get_message(Replies, Reply),
    (   Reply = thrown(Error)
    ->  throw(Error)
    ;   Parses = Reply
    ).

% The chart waits for the first request, so that no more threads work than were asked to.
serve(Parser, Sentences, Replies) :-
    thread_get_message(First),
    thread_self(Self),
    thread_send_message(Self, First),
    batch_budget(Budget),
    (   within_budget(batch_chart(Parser, Sentences, Budget, Chart))
    ->  serve_from(Parser-Replies, [[]-Chart])
    ;   serve_from(Parser-Replies, [])
    ).

% Charts has `RuleIds-Chart`, each with the rules of the next and more.
serve_from(Parser-Replies, Charts0) :-
    thread_get_message(try(Ids, Trials, Leeway)),
    (   charts_with(Charts0, Parser, Ids, Charts)
    ->  Charts = [_-Chart|_],
        batch_roots(Chart, Parsed),
        findall(Bits, (member(Rules, Trials), trial(Chart, Rules, Leeway, Bits)), Added)
    ;   Charts = Charts0,
        Parsed = null,
        findall(null, member(_, Trials), Added)
    ),
    thread_send_message(Replies, [Parsed|Added]),
    serve_from(Parser-Replies, Charts).

charts_with([Had-Chart0|Smaller], Parser, Ids, Charts) :-
    (   Had == Ids
    ->  Charts = [Had-Chart0|Smaller]
    ;   ord_subset(Had, Ids)
    ->  ord_subtract(Ids, Had, New),
        findall(Mother-Daughters,
                (member(Id, New), parser_rule(Parser, Id, Mother, Daughters)),
                Rules),
        batch_budget(Budget),
        within_budget(batch_growth(Chart0, Rules, Budget, Growth)),
        grown_batch(Chart0, Growth, Chart),
        last([Had-Chart0|Smaller], Bare),
        Charts = [Ids-Chart, Bare]
    ;   charts_with(Smaller, Parser, Ids, Charts)
    ).

is_entry(_-[[_]]).

batch_budget(Budget) :-
    budget(chart_steps, Steps),
    Budget is 5 * Steps.

% A rule that builds a common phrase from nothing multiplies the chart, and loses.
trial(Chart, Rules, Leeway, Bits) :-
    batch_steps(Chart, Steps),
    exclude(is_entry, Rules, Phrasal),
    (   Phrasal == []
    ->  batch_budget(Budget)
    ;   Budget is Leeway * Steps + 5000
    ),
    (   within_budget(batch_growth(Chart, Rules, Budget, Growth))
    ->  growth_roots(Chart, Growth, Bits)
    ;   Bits = null
    ).
