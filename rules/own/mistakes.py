"""What can be wrong with a rule: when it is saved, and when it is played."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rules.values import Refusal
from rules.words.text import cut, listing

Path = tuple[str | int, ...]  # the keys that lead to a place in a rule file


class Mistake(Refusal):
    """Found when a rule is saved. The text names the word, and shows a right way to write it."""

    def __init__(self, text: str, *path: str | int) -> None:
        super().__init__(text)
        self.path: Path = path


class Fault(Exception):
    """Found only in play, such as a division by zero. The text is for the GM, as it may hold a secret."""


@contextmanager
def inside(*path: str | int) -> Iterator[None]:
    """Says where in the file any mistake within it lies."""
    try:
        yield
    except Mistake as mistake:
        if mistake.path[:1] != (TOP,):
            mistake.path = (*path, *mistake.path)
        raise


TOP = "/"  # begins a path that is already whole, for a mistake in something that an activity only uses


def quoted(text: str) -> str:
    return f"“{cut(text, 60)}”"


def no_coin_called(word: str, coins: Iterable[str]) -> str:
    return (
        f"These rules have no coin called {quoted(word)}. Write it in {listing(coins, 'or')}, "
        "or change the campaign's coins with /campaign edit."
    )


def nearest(word: str, among: Iterable[str]) -> str:
    """A question that offers the closest right word, with a space before it. Nothing if none is close."""
    from rapidfuzz import fuzz, process  # imported when first needed, to keep an idle bot small

    words = list(among)
    found = process.extractOne(word, words, scorer=fuzz.ratio, score_cutoff=70) or process.extractOne(
        word, words, scorer=fuzz.WRatio, score_cutoff=80
    )
    return f" Did you mean {quoted(found[0])}?" if found else ""
