"""Finding articles from a question as people put it.

An article is scored as a whole, with BM25, and by its one sentence that is most like the question.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log, sqrt
from typing import Any

from companion.engine.game import Game
from companion.engine.packs import PackSet
from companion.locales import LANGUAGES
from companion.rulebook.book import Article, Rulebook, rulebook
from companion.rulebook.stems import one_slip_apart, stem, words_of
from companion.rulebook.terms import vocabulary

MOST_FOUND = 5
_MOST_WORDS = 40
# So many articles are compared sentence by sentence, which is the slow part.
_SHORTLIST = 16
# BM25's saturation, and how far it makes up for an article's length.
_K, _B = 2.0, 0.4
_TITLE = 2.0
# A card or a house rule gives way to the numbered rules, unless the question names it.
_MINOR, _NAMED, _BESIDE_THE_NAMED = 0.6, 1.2, 0.15
# What scores under this share of the best is left out.
_CLOSE, _RIVAL = 0.3, 0.9


class Index:
    """The terms of one game's articles, in every language."""

    def __init__(self, articles: Sequence[Article]) -> None:
        self._words = {language: set(vocabulary(language).words) for language in LANGUAGES}
        self._counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._sentences: dict[str, list[tuple[str, dict[str, float]]]] = defaultdict(list)
        self._titles: dict[str, list[set[str]]] = defaultdict(list)
        self._minor = {article.id for article in articles if article.id != article.number}
        self._near = {article.id: article.near for article in articles}
        lengths: dict[str, float] = defaultdict(float)
        for article in articles:
            for language in LANGUAGES:
                for place, sentence in enumerate(_sentences(article, language)):
                    words = words_of(sentence)
                    self._words[language].update(words)
                    terms = vocabulary(language).terms(words)
                    self._sentences[article.id].append((language, terms))
                    if not place:
                        self._titles[article.id].append({t for t in terms if _is_a_stem(t)})
                    lengths[article.id] += len(terms)
                    for term in terms:
                        self._counts[term][article.id] += 1 if place else _TITLE
        usual = sum(lengths.values()) / max(len(lengths), 1)
        self._damping = {key: _K * (1 - _B + _B * n / usual) for key, n in lengths.items()}
        self._rarity = {t: log(1 + len(articles) / len(found)) for t, found in self._counts.items()}
        self._stems = {lang: {stem(w, lang) for w in self._words[lang]} for lang in LANGUAGES}

    def scores(self, question: str) -> dict[str, float]:
        """By article. Empty if the question isn't about the game."""
        words = words_of(question)[:_MOST_WORDS]
        language = max(LANGUAGES, key=lambda each: sum(self._fit(word, each) for word in words))
        asked = {t: w * self._rarity[t] for t, w in self._read(words, language).items()}
        whole: dict[str, float] = defaultdict(float)
        for term, weight in asked.items():
            for key, count in self._counts[term].items():
                whole[key] += weight * count / (count + self._damping[key])
        total = sum(asked.values())
        scores = {
            key: (score / total + 0.6 * self._likeness(key, asked, language))
            * self._standing(key, asked)
            for key, score in sorted(whole.items(), key=lambda each: -each[1])[:_SHORTLIST]
        }
        # Whoever names a card often wants one of the rules that it is played by.
        named = (key for key in whole if self._standing(key, asked) == _NAMED)
        for near in {near for key in named for near in self._near[key]}:
            scores[near] = scores.get(near, 0) + _BESIDE_THE_NAMED
        return scores

    def _fit(self, word: str, language: str) -> int:
        exact = word in self._words[language] or word in vocabulary(language).stop
        return exact + (exact or stem(word, language) in self._stems[language])

    def _read(self, words: list[str], language: str) -> dict[str, float]:
        """The known terms, with slips mended; or none, if most of what it speaks of is unknown."""
        own, mended, known, telling = vocabulary(language), [], 0.0, 0
        foreign: dict[str, float] = {}
        for word in words:
            meant, sure = word, 1.0
            if not (self._fit(word, language) or word in own.weak):
                if other := next((lang for lang in LANGUAGES if word in self._words[lang]), None):
                    foreign |= vocabulary(other).terms([word])
                else:
                    meant = self._mended(word, language)
                    sure = bool(meant) * (0.75 if len(word) > 4 else 0.5)
            mended.append(meant or word)
            if not (meant in own.stop or meant in own.weak or word.isdigit()):
                known, telling = known + sure, telling + 1
        terms = foreign | own.terms(mended)
        # "Who is next?" has no telling word, but it is still a way of asking that we know.
        on_topic = known > min(telling / 2, 1.9) if telling else self._was_foreseen(terms)
        on_topic |= known >= telling / 3 and not own.telling.isdisjoint(terms)
        return {t: weight for t, weight in terms.items() if on_topic and t in self._rarity}

    def _was_foreseen(self, terms: dict[str, float]) -> bool:
        sentences = (each for found in self._sentences.values() for _, each in found)
        return any(each.keys() == terms.keys() for each in sentences)

    def _mended(self, word: str, language: str) -> str:
        """A short word has too many neighbours for a changed letter to be put back."""
        near = [
            meant
            for meant in self._words[language]
            if len(word) > 3
            and meant[0] == word[0]
            and (len(word) > 5 or len(meant) != len(word) or sorted(meant) == sorted(word))
            and one_slip_apart(word, meant)
        ]
        if not near and len(root := stem(word, language)) > 5:
            alike = (meant for meant in self._words[language] if meant[0] == word[0])
            near = [meant for meant in alike if one_slip_apart(root, stem(meant, language))]

        def use(meant: str) -> tuple[int, str]:
            return len(self._counts.get(f"{language}:{stem(meant, language)}", ())), meant

        return max(near, key=use, default="")

    def _likeness(self, key: str, asked: dict[str, float], language: str) -> float:
        """The cosine between the question and the article's nearest sentence."""
        best = 0.0
        for written_in, terms in self._sentences[key]:
            if written_in == language and (shared := terms.keys() & asked.keys()):
                size = sqrt(sum([(w * self._rarity[t]) ** 2 for t, w in terms.items()]))
                best = max(best, sum(asked[t] * terms[t] * self._rarity[t] for t in shared) / size)
        return best / sqrt(sum(weight**2 for weight in asked.values()))

    def _standing(self, key: str, asked: dict[str, float]) -> float:
        if key not in self._minor:
            return 1.0
        named = any(title and title <= asked.keys() for title in self._titles[key])
        return _NAMED if named else _MINOR


def find(books: Sequence[Rulebook], question: str) -> list[Article]:
    """The best first, and none if nothing matches."""
    scored = [
        (score, book.articles[key])
        for book in books
        for key, score in _index(book.game, book.packs).scores(question).items()
    ]
    scored.sort(key=lambda found: -found[0])
    found: list[Article] = []
    for score, article in scored:
        # Cards are much alike, and several under one number would crowd out the other rules.
        crowds = article.id != article.number and any(article.number == a.number for a in found)
        if score >= _CLOSE * scored[0][0] and (not crowds or score >= _RIVAL * scored[0][0]):
            found.append(article)
    return found[:MOST_FOUND]


@lru_cache(maxsize=4)
def _index(game: Game[Any], packs: PackSet) -> Index:
    """Of the usual values, so that a change of house rules doesn't have it made again."""
    return Index([*rulebook(game, game.rules_type(), packs).articles.values()])


def _sentences(article: Article, language: str) -> Iterator[str]:
    yield article.title[language]
    yield from filter(None, article.text[language].split("."))
    yield from filter(None, article.asks.get(language, "").split("?"))


def _is_a_stem(term: str) -> bool:
    return " " not in term and term[0] != "#"
