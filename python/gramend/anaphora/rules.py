"""Rule lists, and the built-in one. The first rule whose conditions all hold decides.

Conditions are facts about the phrase and about its most plausible link.
"""

from __future__ import annotations

from dataclasses import dataclass

from gramend.anaphora import link_facts
from gramend.anaphora.decisions import NOTHING_EARLIER, Decision
from gramend.anaphora.links import Case
from gramend.anaphora.phrase_facts import NO_POSTMODIFIER, OPENS_LIST, UNMODIFIED, counted
from gramend.anaphora.phrases import COMMON, NAME, SUBJECT


@dataclass(frozen=True)
class Rule:
    """If all of `when` hold and none of `unless`, the phrase refers, or does not."""

    referring: bool
    when: tuple[str, ...]
    unless: tuple[str, ...] = ()

    def applies(self, facts: set[str]) -> bool:
        """Whether the conditions hold."""
        return facts.issuperset(self.when) and facts.isdisjoint(self.unless)

    @property
    def conditions(self) -> str:
        """The conditions in words."""
        return "; ".join([*self.when, *(f"not ({fact})" for fact in self.unless)])

    def __str__(self) -> str:
        return f"{'refers' if self.referring else 'does not refer'} if {self.conditions}"


@dataclass(frozen=True)
class RuleList:
    """A phrase that no rule covers does not refer."""

    rules: tuple[Rule, ...]

    def decide(self, case: Case) -> Decision:
        """Apply the first rule that fits."""
        if not case.links:
            return Decision(case.phrase, False, NOTHING_EARLIER)
        facts = rule_facts(case)
        for number, rule in enumerate(self.rules, 1):
            if rule.applies(facts):
                link = case.links[0] if rule.referring else None
                return Decision(
                    case.phrase, rule.referring, f"rule {number}: {rule.conditions}", link
                )
        if case.links[0].tie == link_facts.SAME_HEAD:
            return Decision(
                case.phrase, False, "the head has occurred, but no rule links the phrases"
            )
        return Decision(
            case.phrase, False, "the head is new, and no rule links it to another phrase"
        )


def rule_facts(case: Case) -> set[str]:
    """What the rules can test in a case that has a link."""
    link = case.links[0]
    return {*case.facts, link.tie, *link.facts}


_BARE_AND_NEAR = (link_facts.AGREES, UNMODIFIED, counted(link_facts.WITHIN, 3))
_SIMPLE_SUBJECT = (link_facts.AGREES, f"it is {SUBJECT}", f"the head is {COMMON}", NO_POSTMODIFIER)

#: The paper's own guess, that the text is coherent: "A dog was found. The animal was dirty."
COHERENCE = Rule(True, (link_facts.TOPIC, *_SIMPLE_SUBJECT, UNMODIFIED))

BUILT_IN = RuleList(
    (
        Rule(True, (link_facts.APPOSITION,), (OPENS_LIST,)),
        Rule(True, (link_facts.PREDICATION,), (link_facts.DENIED, link_facts.SUPPOSED)),
        Rule(True, (link_facts.ACRONYM, f"the head is {NAME}")),
        Rule(
            True,
            (link_facts.SAME_HEAD, link_facts.NO_NEW_MODIFIER, link_facts.AGREES),
            (link_facts.INSIDE,),
        ),
        Rule(True, (link_facts.HEAD_NAMED, *_BARE_AND_NEAR), (link_facts.INSIDE,)),
        Rule(True, (link_facts.NAMED_CLASS, *_BARE_AND_NEAR), (link_facts.INSIDE,)),
        Rule(True, (link_facts.NAMED_CLASS, *_SIMPLE_SUBJECT)),
        Rule(True, (link_facts.SAME_CLASS, *_SIMPLE_SUBJECT, UNMODIFIED)),
        COHERENCE,
    )
)
