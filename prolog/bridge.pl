:- module(bridge, [serve/2]).

/** <module> The one entry point for Python

A request for `AREA.OP` goes to request/3 of `AREA/requests.pl`. JSON is also
Prolog syntax, with an object as a term in braces, so the built-in reader and
writer carry it: several times faster than library(http/json), and nothing to
load.
*/

%!  serve(+Request:text, -Answer:string) is det.
%
%   Request is the JSON list `[Area, Op, Arguments, Interruptible]`. Answer is
%   `[Outcome, Value]`, where Outcome is "reply", "error" (the user's), "fault"
%   or "interrupt".

serve(Request, Answer) :-
    catch(reply(Request, Outcome), Error, error_outcome(Error, Outcome)),
    format(string(Answer), "~W",
           [Outcome, [quoted(true), character_escapes_unicode(true), module(bridge)]]).

reply(Request, ["reply", Json]) :-
    term_to_atom([Area, Op, Object, Interruptible], Request),
    (   Interruptible == true
    ->  setup_call_cleanup(on_signal(int, Handler, bridge:interrupt),
                           dispatch(Area, Op, Object, Json),
                           on_signal(int, _, Handler))
    ;   dispatch(Area, Op, Object, Json)
    ).

:- public interrupt/1.
interrupt(_Signal) :-
    (   thread_self(main)
    ->  throw(gramend_interrupt)
    ;   thread_signal(main, throw(gramend_interrupt))
    ).

dispatch(Area, OpText, Object, Json) :-
    area_module(Area, Module),
    atom_string(Op, OpText),
    json_value(Object, Arguments),
    (   Module:request(Op, Arguments, Reply)
    ->  value_json(Reply, Json)
    ;   throw(error(goal_failed(Module:request(Op)), _))
    ).

area_module(Area, Module) :-
    atom_concat(Area, '_requests', Module),
    (   module_property(Module, file(_))
    ->  true
    ;   module_property(bridge, file(Here)),
        file_directory_name(Here, Root),
        atomic_list_concat([Root, Area, 'requests.pl'], /, File),
        sig_atomic(use_module(File, []))    % half a module would stay loaded
    ).

error_outcome(gramend_error(Message), ["error", Text]) :- !,
    atom_string(Message, Text).
error_outcome(gramend_interrupt, ["interrupt", null]) :- !.
error_outcome(error(resource_error(_), _), ["fault", "ran out of memory"]) :- !.
error_outcome(Error, ["fault", Text]) :-
    format(string(Text), "internal error: ~W", [Error, [quoted(true), max_depth(12)]]).

json_value([Json|Jsons], Values) :- !,
    json_values([Json|Jsons], Values).
json_value({}, Dict) :- !,
    dict_pairs(Dict, _, []).
json_value({Members}, Dict) :- !,
    members_pairs(Members, Pairs),
    dict_pairs(Dict, _, Pairs).
json_value(Value, Value).

json_values([], []).
json_values([Json|Jsons], [Value|Values]) :-
    json_value(Json, Value),
    json_values(Jsons, Values).

members_pairs((Member, Members), [Pair|Pairs]) :-
    members_pairs(Member, [Pair]),
    members_pairs(Members, Pairs).
members_pairs(Name:Json, [Key-Value]) :-
    atom_string(Key, Name),
    json_value(Json, Value).

% Atoms become strings, but for true, false and null. json(Pairs) is an object
% that keeps its order.
value_json(Value, Json) :-
    (   string(Value)
    ->  Json = Value
    ;   integer(Value)
    ->  Json = Value
    ;   atom(Value)
    ->  (   literal(Value)
        ->  Json = Value
        ;   atom_string(Value, Json)
        )
    ;   is_list(Value)
    ->  values_json(Value, Json)
    ;   is_dict(Value)
    ->  dict_pairs(Value, _, Pairs),
        pairs_object(Pairs, Json)
    ;   number(Value),
        abs(Value) < inf
    ->  Json is float(Value)
    ;   nonvar(Value),
        Value = json(Pairs)
    ->  pairs_object(Pairs, Json)
    ;   throw(error(type_error(json, Value), _))
    ).

literal(true).
literal(false).
literal(null).

values_json([], []).
values_json([Value|Values], [Json|Jsons]) :-
    value_json(Value, Json),
    values_json(Values, Jsons).

pairs_object([], {}).
pairs_object([Pair|Pairs], {Members}) :-
    pairs_members(Pairs, Pair, Members).

pairs_members([], Pair, Member) :-
    pair_member(Pair, Member).
pairs_members([Next|Pairs], Pair, (Member, Members)) :-
    pair_member(Pair, Member),
    pairs_members(Pairs, Next, Members).

pair_member(Pair, Name:Json) :-
    Pair =.. [_, Key, Value],
    atom_string(Key, Name),
    value_json(Value, Json).
