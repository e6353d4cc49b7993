"""The figures of docs/strings.md: `python benchmarks/strings.py [PART...]`.

Every sample is seeded. Test strings are drawn as the training strings are, are never among them,
and have their true labels. The peer is AALpy's EDSM.
"""

import argparse
import re
import time
import warnings
from collections.abc import Callable
from itertools import product
from random import Random
from statistics import mean

from aalpy.learning_algs import run_EDSM

from common import shared
from gramend.anaphora.reading import read_documents
from gramend.strings.examples import Example, Sample
from gramend.strings.induction import ALGORITHMS, new_learner
from gramend.strings.scores import score_table

Language = Callable[[str], object]
Labelled = dict[str, bool]

FIGURE_8 = re.compile("[abc][ef]*h([mno][ef]+)?").fullmatch
TOMITA: dict[int, Language] = {
    1: re.compile("1*").fullmatch,
    2: re.compile("(10)*").fullmatch,
    3: lambda s: not re.search("(?<!1)1(11)*0(00)*(?!0)", s),
    4: lambda s: "000" not in s,
    5: lambda s: s.count("0") % 2 == 0 == s.count("1") % 2,
    6: lambda s: (s.count("0") - s.count("1")) % 3 == 0,
    7: re.compile("0*1*0*1*").fullmatch,
}


def figure_8_string(random: Random, longest_run: int = 5) -> str:
    def modifiers(fewest: int) -> str:
        return "".join(random.choices("ef", k=random.randint(fewest, longest_run)))

    postmodifier = random.choice("mno") + modifiers(1) if random.random() < 0.5 else ""
    return random.choice("abc") + modifiers(0) + "h" + postmodifier


def near_miss(string: str, random: Random) -> str:
    """One symbol replaced, added or dropped, so that the string leaves the language."""
    while True:
        at, symbol = random.randrange(len(string) + 1), random.choice("abcefhmno")
        added, dropped = random.choice([(symbol, 1), (symbol, 0), ("", 1)])
        if not FIGURE_8(changed := string[:at] + added + string[at + dropped :]):
            return changed


def figure_8_sample(size: int, random: Random, seen: Labelled, longest_run: int = 5) -> Labelled:
    """Distinct strings that are not in `seen`, half of them near misses."""
    sample: Labelled = {}
    while len(sample) < size:
        string, positive = figure_8_string(random, longest_run), len(sample) % 2 == 0
        string = string if positive else near_miss(string, random)
        if string not in seen:
            sample[string] = positive
    return sample


def tomita_samples(language: Language, random: Random) -> tuple[Labelled, Labelled]:
    """200 and 1,000 strings of up to 14 symbols, every length as likely as it has strings left.

    Each class gives half of its strings to training, up to 100.
    """
    strings = ["".join(s) for length in range(15) for s in product("01", repeat=length)]
    strings.sort(key=lambda string: random.expovariate(0.5 ** len(string)))
    positive, negative = ([s for s in strings if bool(language(s)) == side] for side in (1, 0))
    taken = min(100, len(positive) // 2)
    train = dict.fromkeys(positive[:taken], True) | dict.fromkeys(negative[: 200 - taken], False)
    test = dict.fromkeys(positive[taken:][:500], True)
    return train, test | dict.fromkeys(negative[200 - taken :][: 1000 - len(test)], False)


def with_noise(sample: Labelled, share: float, random: Random) -> Labelled:
    flipped = set(random.sample(list(sample), round(share * len(sample))))
    return {string: label != (string in flipped) for string, label in sample.items()}


def as_sample(labelled: Labelled) -> Sample:
    positive, negative = ([s for s in labelled if labelled[s] == side] for side in (True, False))
    return Sample.of(positive, negative, characters=True)


def learned(method: str, train: Labelled) -> Language:
    if method != "EDSM":
        learner = new_learner(method)
        learner.learn(as_sample(train))
        return lambda string: learner.accepts(tuple(string))
    model = run_EDSM([(tuple(s), label) for s, label in train.items()], "dfa", print_info=False)

    def accepts(string: str) -> bool:
        state = model.initial_state
        for symbol in string:
            if (state := state.transitions.get(symbol)) is None:
                return False
        return bool(state.is_accepting)

    return accepts


def quality(method: str, train: Labelled, test: Labelled) -> float:
    accepts = learned(method, train)
    return mean(accepts(string) == label for string, label in test.items())


def figure8(seeds: range) -> None:
    rows = []
    for method in (*ALGORITHMS, "EDSM"):
        columns = []
        for noise in (0, 0.05):
            results = []
            for random in map(Random, seeds):
                train = figure_8_sample(200, random, {})
                test = figure_8_sample(1000, random, train)
                results.append(quality(method, with_noise(train, noise, random), test))
            columns += [mean(results), min(results)]
        rows.append((method, columns))
    print(score_table(["Figure 8", "mean Q", "worst", "5% noise: mean Q", "worst"], rows))


def tomita(seeds: range) -> None:
    rows = []
    for number, language in TOMITA.items():
        samples = [tomita_samples(language, Random(seed)) for seed in seeds]
        columns = [
            mean(
                quality(method, with_noise(train, noise, Random(seed)), test)
                for seed, (train, test) in zip(seeds, samples, strict=True)
            )
            for noise in (0, 0.05)
            for method in ("merge", "EDSM")
        ]
        rows.append((str(number), columns))
    print(score_table(["Tomita", "merge", "EDSM", "5% noise: merge", "EDSM"], rows))


def gum_phrases(part: str) -> list[Example]:
    """GUM's mentions, with their Universal tags."""
    return [
        Example(tuple(token.form for token in tokens), tuple(token.tag for token in tokens))
        for document in read_documents(shared() / "data" / "gum" / part)
        for tokens in (document.tokens[start:end] for start, end in document.spans or ())
    ]


def phrases(seeds: range) -> None:
    """From 1,000 tagged phrases and no negatives. A shuffle that changes nothing counts too."""
    kinds: dict[str, Callable[[Example], bool]] = {
        "all": lambda _: True,
        "two words or more": lambda phrase: len(phrase.symbols) > 1,
        "definite": lambda phrase: phrase.symbols[0].lower() == "the",
    }
    train, dev, rows = gum_phrases("train"), gum_phrases("dev"), []
    for name, is_of_kind in kinds.items():
        test, accepted, let_in = list(filter(is_of_kind, dev)), [], []
        for random in map(Random, seeds):
            learner = new_learner("merge")
            learner.learn(Sample(random.sample(list(filter(is_of_kind, train)), 1000)))
            long = [list(zip(*phrase, strict=True)) for phrase in test if len(phrase.tags) >= 4]
            shuffled = [Example(*zip(*random.sample(p, len(p)), strict=True)) for p in long]
            accepted.append(mean(map(learner.fits, test)))
            let_in.append(mean(map(learner.fits, shuffled)))
        rows.append((name, [mean(accepted), min(accepted), mean(let_in), max(let_in)]))
    print(score_table(["GUM phrases", "dev accepted", "worst", "shuffled", "worst"], rows))


def speed(seeds: range) -> None:
    random = Random(seeds[0])
    clean = figure_8_sample(100_000, random, {}, longest_run=12)
    test = figure_8_sample(1000, random, clean, longest_run=12)
    samples = {"clean": clean, "5% noise": with_noise(clean, 0.05, random)}
    samples["random labels"] = with_noise(clean, 0.5, random)
    for method, name in [*product(ALGORITHMS, ["clean"]), *product(["merge"], list(samples)[1:])]:
        began = time.process_time()
        result = quality(method, samples[name], test)
        seconds = time.process_time() - began
        print(f"100,000 strings, {name}, {method}: {seconds:.1f} CPU s, Q {result:.1%}")


def main() -> None:
    warnings.filterwarnings("ignore", module="aalpy")
    parts = {part.__name__: part for part in (figure8, tomita, phrases, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(parts))
    parser.add_argument("--seeds", type=int, default=5, help="samples for each figure")
    parser.add_argument("--first-seed", type=int, default=100)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    for name in arguments.parts or parts:
        parts[name](range(arguments.first_seed, arguments.first_seed + arguments.seeds))
        print(flush=True)


if __name__ == "__main__":
    main()
