"""What a product's record says in words. Each reading of it is made once, when first needed."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from deskhand.business.vocabulary import Vocabulary, Word
from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.reading import as_read, in_digits

PEOPLE = "people"


@dataclass(frozen=True)
class Listing:
    name: str
    details: str
    vocabulary: Vocabulary

    @cached_property
    def kind(self) -> Word | None:
        """The noun of its name: the "Knife" of "Chef's Knife 20 cm"."""
        vocabulary = self.vocabulary
        words = vocabulary.from_head(vocabulary.words(as_read(self.name)))
        nouns = (w for w in words if w.text.isalpha() and w.term not in vocabulary.units)
        return next(nouns, None)

    @cached_property
    def name_traits(self) -> set[str]:
        return traits_in(as_read(self.name), self.vocabulary)

    @cached_property
    def traits(self) -> set[str]:
        traits, room = traits_in(self._text, self.vocabulary), self.measures.get(PEOPLE)
        return traits | for_people(f"{room:.0f}", self.vocabulary) if room else traits

    @cached_property
    def measures(self) -> dict[str, float]:
        """With how many people it is for."""
        measures = measures_in(self._text, self.vocabulary)
        if room := cue("capacity").search(self._text):
            measures[PEOPLE] = float("".join(room.groups("")))
        return measures

    def calls_itself(self, phrase: str) -> bool:
        """The "light roast" of a description that begins "A light roast that…"."""
        return self.details.casefold().partition(" ")[2].startswith(f"{phrase.casefold()} ")

    @cached_property
    def _text(self) -> str:
        return in_digits(as_read(f"{self.name}. {self.details}"))


def traits_in(text: str, vocabulary: Vocabulary) -> set[str]:
    """Its terms. A number keeps the word after it, or "4-season" would fit "3-season, sleeps 4"."""
    terms = [*vocabulary.terms_in_order(in_digits(text)), ""]
    return {f"{term} {after}" if term[:1].isdigit() else term for term, after in pairwise(terms)}


def for_people(count: str, vocabulary: Vocabulary) -> set[str]:
    """The traits of "2-person", which "sleeps 2" and "for two" stand for."""
    return traits_in(f"{count} person", vocabulary)


def measures_in(text: str, vocabulary: Vocabulary) -> dict[str, float]:
    """The first of each kind, by its base unit."""
    found = (vocabulary.measure(*pair) for pair in pairwise(vocabulary.words(text)))
    return dict(reversed([measure for measure in found if measure]))
