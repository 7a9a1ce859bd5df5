"""Words cut down to what their forms share. A stem need not be a word."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
_UNSPOKEN = re.compile("['’\u0300-\u036f]")
_ENGLISH = re.compile(r"(?<=...)(ing|ed|ly)$")
_PRONOUNS = re.compile(r"(?<=..[aei]r|ando|endo)(me|te|se|nos)?(l[aeo]s?)?$")
_SPANISH = re.compile(
    r"(?<=...)(ando|iendo|[aei]r(ia[ns]?|e|a[ns]?|emos)?|aron|ieron|aba[ns]?|[aei]mos|aste|iste"
    r"|[ai]dos?|io|[ae]n|[aeo]s|[aeio])$"
)
# Letters that sound alike, and so are mixed up.
_SOUNDS = {"ch": "ch", "h": "", "v": "b", "z": "s", "ll": "y", "qu": "k", "c": "k"}
_SOUND = re.compile("|".join(_SOUNDS))


def words_of(text: str) -> list[str]:
    """
    >>> words_of("¿Cuánto? Don't!")
    ['cuanto', 'dont']
    """
    return _WORD.findall(_UNSPOKEN.sub("", unicodedata.normalize("NFKD", text).casefold()))


@lru_cache(maxsize=8192)
def stem(word: str, language: str) -> str:
    """
    >>> {stem(word, "en") for word in ("move", "moves", "moved", "moving")}
    {'mov'}
    >>> {stem(word, "es") for word in ("moverme", "movemos", "moviendo", "mober")}
    {'mob'}
    """
    return _spanish(word) if language == "es" else _english(word)


def _english(word: str) -> str:
    if len(word) > 3 and word[-1] == "s" and word[-2] != "s":
        word = word[:-1]
    word = _ENGLISH.sub("", word)
    if len(word) > 3 and (word[-1] == "e" or word[-1] == word[-2]):
        word = word[:-1]
    return word[:-1] + "i" if len(word) > 3 and word[-1] == "y" else word


def _spanish(word: str) -> str:
    word = _PRONOUNS.sub("", word).replace("ce", "se").replace("ci", "si")
    return _SOUND.sub(lambda letters: _SOUNDS[letters[0]], _SPANISH.sub("", word))


def one_slip_apart(typed: str, meant: str) -> bool:
    """A letter added, dropped or changed, or two that have swapped places."""
    if abs(len(typed) - len(meant)) > 1:
        return False
    pairs = enumerate(zip(typed, meant, strict=False))
    at = next((place for place, (a, b) in pairs if a != b), min(len(typed), len(meant)))
    a, b = typed[at:], meant[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])
