:- module(tuning, [tuned/2, set_tuned/2]).
:- dynamic tuned/2.
tuned(distance_decay, 3.5).
tuned(miss_decay, 0.3).
tuned(local_decay, 0.3).
tuned(threshold, -1.0).
tuned(evidence, 0.5).
tuned(slack, 700).
tuned(silent, 0.0).
tuned(mother, 0.5).
tuned(dearer, 0.3).
tuned(orphan, 200).
tuned(boost, 0.6).
tuned(unshared, 0.6).
tuned(beta, 0.8).
tuned(cover, 400).
tuned(temper, 0.15).
tuned(pseudo, 0.03).
tuned(other_value, 0.4).
tuned(moot, 0.15).
tuned(worth, 0.7).
tuned(refitted, 6).
tuned(surprise, 1.0).
set_tuned(K,V) :- retractall(tuned(K,_)), assertz(tuned(K,V)).
