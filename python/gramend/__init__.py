"""Gramend proposes the rules that a grammar is missing.

Each name below is imported on first use, so that `import gramend` costs nothing.
"""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gramend.corpus.guiding import guide as guide
    from gramend.corpus.sentences import read_corpus as read_corpus
    from gramend.corpus.sentences import read_sentences as read_sentences
    from gramend.diagnosis.causes import explain as explain
    from gramend.diagnosis.findings import check as check
    from gramend.diagnosis.suite import run_suite as run_suite
    from gramend.errors import GramendError as GramendError
    from gramend.experiment.loosening import LooseCaseMaker as LooseCaseMaker
    from gramend.experiment.making import CaseMaker as CaseMaker
    from gramend.experiment.running import run_experiment as run_experiment
    from gramend.grammar import Grammar as Grammar
    from gramend.meanings.checking import readings as readings
    from gramend.mending.learning import learn as learn
    from gramend.parsing import generate as generate
    from gramend.parsing import parse as parse
    from gramend.strings.induction import induce as induce
    from gramend.voice.corpus import read_examples as read_examples

__version__ = "0.1.0"

_HOMES = {
    "CaseMaker": "experiment.making",
    "GramendError": "errors",
    "Grammar": "grammar",
    "LooseCaseMaker": "experiment.loosening",
    "check": "diagnosis.findings",
    "explain": "diagnosis.causes",
    "generate": "parsing",
    "guide": "corpus.guiding",
    "induce": "strings.induction",
    "learn": "mending.learning",
    "parse": "parsing",
    "read_corpus": "corpus.sentences",
    "read_examples": "voice.corpus",
    "read_sentences": "corpus.sentences",
    "readings": "meanings.checking",
    "run_experiment": "experiment.running",
    "run_suite": "diagnosis.suite",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'gramend' has no attribute {name!r}")
    return getattr(import_module(f"gramend.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
