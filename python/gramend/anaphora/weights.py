"""The default method: each fact has a weight, and the links compete with "refers to nothing".

A link's score is the sum of the weights of its facts and the phrase's, under the link's tie.
Referring to nothing scores 0, and the scores are log odds.
"""

from __future__ import annotations

from dataclasses import dataclass
from heapq import nlargest
from math import exp

from gramend.anaphora.decisions import NOTHING_EARLIER, Decision
from gramend.anaphora.link_facts import SAME_HEAD
from gramend.anaphora.links import Case, Link
from gramend.anaphora.phrase_facts import LEXICAL
from gramend.anaphora.rules import BUILT_IN, rule_facts

#: Holds of every link, so its weight is the tie's own.
ALWAYS = "always"
FACTS_IN_A_REASON = 3
WORDS_QUOTED = 8
_LARGEST_SCORE = 50.0


def weighed_facts(case: Case) -> list[str]:
    """The phrase's facts and the built-in rules' verdict, which no sum of single facts can give."""
    facts = rule_facts(case) if case.links else set()
    for rule in BUILT_IN.rules:
        if rule.applies(facts):
            return [*case.facts, "a built-in rule fits", f"a built-in rule fits, as {rule.when[0]}"]
    has_same_head = SAME_HEAD in facts
    return [*case.facts, "no built-in rule fits" + ", though the head has occurred" * has_same_head]


@dataclass(frozen=True)
class Weights:
    """`by_tie[tie][fact]` is what the fact adds to a link with that tie."""

    by_tie: dict[str, dict[str, float]]

    def decide(self, case: Case) -> Decision:
        """Refer, through the best link, if the links together outweigh referring to nothing."""
        if not case.links:
            return Decision(case.phrase, False, NOTHING_EARLIER, probability=0.0)
        facts = weighed_facts(case)
        ties = {link.tie for link in case.links}
        shared = {tie: self._sum(tie, [ALWAYS, *facts]) for tie in ties}
        scores = [shared[link.tie] + self._sum(link.tie, link.facts) for link in case.links]
        odds = sum(exp(min(score, _LARGEST_SCORE)) for score in scores)
        best, referring = case.links[scores.index(max(scores))], odds > 1
        reason = self._reason(case, facts, best, referring)
        return Decision(
            case.phrase, referring, reason, best if referring else None, odds / (1 + odds)
        )

    def _sum(self, tie: str, facts: list[str]) -> float:
        weight = self.by_tie.get(tie, {}).get
        return sum([weight(fact, 0.0) for fact in facts])

    def _reason(self, case: Case, facts: list[str], link: Link, referring: bool) -> str:
        """The best link's tie, and the facts that pushed hardest towards the answer."""
        weights, sign = self.by_tie.get(link.tie, {}), 1 if referring else -1
        pushes = [(sign * weights.get(fact, 0.0), fact) for fact in facts + link.facts]
        strongest = [push for push in nlargest(2 * FACTS_IN_A_REASON, pushes) if push[0] >= 0.05]
        cited = [
            f"{fact.removeprefix(LEXICAL)} ({sign * push:+.1f})"
            for push, fact in strongest
            if not any(fact in longer and fact != longer for _, longer in strongest)
        ]
        verdict = link.tie
        if not referring:
            is_new = all(other.antecedent.lemma != case.phrase.lemma for other in case.links)
            rival = " ".join(token.form for token in link.antecedent.tokens[:WORDS_QUOTED])
            verdict = "the head is new, and " if is_new else "the head has occurred, but "
            verdict += f'even the best antecedent, "{rival}", is unlikely'
        return "; ".join([verdict, *cited[:FACTS_IN_A_REASON]])
