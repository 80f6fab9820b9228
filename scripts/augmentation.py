"""Training examples of what the training corpora lack, made from the teachers' parses.

Those corpora are long-sentenced prose. Manuals and notes have orders, short sentences, headings and capitals.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, chain

from training_examples import LABEL_ID, LABELS, NOUN_LABELS, Example, LabelledWord, ParsedWord

SMALL_WORDS = {"a", "an", "and", "as", "at", "by", "for", "in", "of", "on", "or", "the", "to", "with", "'s"}
OPEN_TAGS = ("NN", "NNS", "VB", "VBZ", "VBG")
STOP = LabelledWord(".", LABEL_ID["POS=PUNCT"], ".")
THE = LabelledWord("the", LABEL_ID["POS=DET"], "DT")
SUBJECTS = {"She": "is", "He": "was", "We": "are", "They": "were", "I": "am"}
SENTENCES_A_KIND = 6000
MIN_USES = 5


class Augmenter:
    def __init__(self, generator: random.Random) -> None:
        self._random = generator
        self._clauses: dict[str, list[Example]] = defaultdict(list)  # a verb and its object, by the verb's form
        self._statements: list[Example] = []  # a subject and a verb that has no object
        self._compounds: list[Example] = []
        self._givings: list[LabelledWord] = []  # verbs seen with two objects
        self._recipients: list[LabelledWord] = []
        self._uses: Counter[tuple[str, str]] = Counter()
        self._stand_ins: dict[str, tuple[list[str], list[float]]] = {}

    def collect_phrases(self, parse: list[ParsedWord], labelled: Example) -> None:
        """Keep the words and phrases of a parse from which new sentences can be assembled."""
        self._uses.update((word.text, word.penn) for word in labelled if word.penn in OPEN_TAGS and word.text.islower())
        for index, word in enumerate(parse):
            verb = word.head
            if word.relation == "dobj" and word.pos == "NOUN" and 0 < index - verb <= 4 and parse[verb].pos == "VERB":
                if all(parse[between].head in range(verb + 1, index + 1) for between in range(verb + 1, index)):
                    self._clauses[parse[verb].penn].append(labelled[verb : _phrase_end(parse, index) + 1])
            elif word.relation == "dative" and index == verb + 1 and word.penn == "PRP" and parse[verb].penn == "VBD":
                self._givings.append(labelled[verb])
            elif word.penn == "DT" and word.text == "The" and (end := _end_of_bare_statement(parse, index)):
                self._statements.append(labelled[index : end + 1])
            if word.pos == "NOUN" and word.relation in ("dobj", "pobj") and (start := _start_of_compound(parse, index)):
                self._compounds.append(labelled[start : index + 1])
            # What can own something can be given something.
            if word.pos == "NOUN" and word.text.islower() and word.relation in ("dative", "poss"):
                self._recipients.append(labelled[index])

    def find_ambiguous_words(self) -> None:
        """Find the words that can be both noun and verb, which only their context tells apart."""
        classes = defaultdict(set)
        usual = {key: uses for key, uses in sorted(self._uses.items()) if uses >= MIN_USES}
        for text, penn in usual:
            classes[text].add(penn[0])
        for tag in OPEN_TAGS:
            words = [text for text, penn in usual if penn == tag and len(classes[text]) == 2]
            self._stand_ins[tag] = words, list(accumulate(usual[text, tag] ** 0.5 for text in words))

    def with_case_varied(self, examples: list[Example]) -> list[Example]:
        every = [*map(self._vary_case, examples), *self._headings(examples)]
        self._random.shuffle(every)
        return every

    def with_short_sentences(self, examples: list[Example]) -> list[Example]:
        short = [*(self._swap_words(each, 0.3) for each in self._plain_sentences()), *self._two_objects()]
        self._random.shuffle(short)
        made = [list(chain(*short[start : start + 3])) for start in range(0, len(short), 3)]
        return [*(self._swap_words(each, 0.02) for each in examples), *made]

    def _subject(self, *, with_be: bool = False) -> Example:
        name = self._random.choice(list(SUBJECTS))
        be = LabelledWord(SUBJECTS[name], LABEL_ID["POS=AUX"], "AUX")
        return [LabelledWord(name, LABEL_ID["POS=PRON"], "PRP"), *[be] * with_be]

    def _some(self, items: list, times: float = 1) -> list:
        """A small corpus may lack a kind of phrase. No sentence that needs one is then made."""
        return self._random.choices(items, k=int(times * SENTENCES_A_KIND)) if items else []

    def _plain_sentences(self) -> Iterator[Example]:
        for verb, *rest in self._some(self._clauses["VB"], 2):
            yield [verb._replace(text=verb.text.capitalize()), *rest, STOP]
        for clause in self._some(self._clauses["VBD"]):
            yield [*self._subject(), *clause, STOP]
        for clause in self._some(self._clauses["VBG"]):
            yield [*self._subject(with_be=True), *clause, STOP]
        for statement in self._some(self._statements, 0.5):
            yield [*statement, STOP]
        for clause, compound in zip(self._some(self._clauses["VBD"], 3), self._some(self._compounds, 3), strict=False):
            yield [*self._subject(), clause[0], THE, *compound, STOP]

    def _two_objects(self) -> Iterator[Example]:
        """Gave the dog food, and for contrast gave the keynote address."""
        bare_objects = [clause[1] for form in ("VB", "VBD") for clause in self._clauses[form] if len(clause) == 2]
        pools = self._givings, sorted(set(self._recipients)), bare_objects, self._compounds
        parts = (self._some(pool) for pool in pools)
        for verb, recipient, thing, compound in zip(*parts, strict=False):
            yield [*self._subject(), verb, THE, recipient, thing, STOP]
            yield [*self._subject(), verb, THE, *compound, STOP]

    def _swap_words(self, example: Example, rate: float) -> Example:
        def swapped(word: LabelledWord) -> LabelledWord:
            words, weights = self._stand_ins[word.penn]
            if not words:
                return word
            text = self._random.choices(words, cum_weights=weights)[0]
            return word._replace(text=text if word.text.islower() else text.capitalize())

        chance = self._random.random
        return [swapped(word) if word.penn in OPEN_TAGS and chance() < rate else word for word in example]

    def _vary_case(self, example: Example) -> Example:
        style = self._random.choices([None, str.lower, str.upper, _title], [96, 2, 1, 1])[0]
        return [word._replace(text=style(word.text)) for word in example] if style else example

    def _headings(self, examples: list[Example]) -> Iterator[Example]:
        """Bare noun phrases, as in headings, lists and table cells."""
        for example in examples:
            modifier = [LABELS[word.label].startswith("Modifier") for word in example]
            ends = [
                i for i in range(1, len(example)) if example[i].label in NOUN_LABELS and modifier[i - 1] > modifier[i]
            ]
            if ends and self._random.random() < 0.25:
                start = end = self._random.choice(ends)
                while start and modifier[start - 1]:
                    start -= 1
                styles = [(str, str), (_title, str), (_title, _title), (str.upper, str.upper)]
                first, rest = self._random.choices(styles, [2, 3, 3, 1])[0]
                phrase = example[start : end + 1]
                yield [word._replace(text=(rest if n else first)(word.text)) for n, word in enumerate(phrase)]


def _title(text: str) -> str:
    return text if text in SMALL_WORDS else text[0].upper() + text[1:]


def _phrase_end(parse: list[ParsedWord], noun: int) -> int:
    """The noun itself, or the last of a short list that it starts."""
    last = noun
    for index in range(noun + 1, min(noun + 8, len(parse))):
        if parse[index].relation == "conj" and parse[index].head == last:
            last = index
    return last


def _start_of_compound(parse: list[ParsedWord], head: int) -> int | None:
    start = head
    while start and parse[start - 1].relation == "compound" and parse[start - 1].pos == "NOUN":
        start -= 1
    return start if start < head else None


def _end_of_bare_statement(parse: list[ParsedWord], article: int) -> int | None:
    noun = parse[article].head
    verb = parse[noun].head
    if parse[noun].relation != "nsubj" or verb != noun + 1 or parse[noun].pos != "NOUN" or parse[verb].pos != "VERB":
        return None
    goes_on = any(word.head == verb and word.relation in ("dobj", "ccomp", "xcomp", "acomp") for word in parse)
    return None if goes_on else verb
