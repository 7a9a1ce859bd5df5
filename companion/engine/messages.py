"""Words that have no language yet."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

Param: TypeAlias = "str | int | Message | tuple[Param, ...]"

WRITTEN = "="
FILLED = "{}"


class Message:
    """A catalogue key and its parameters, translated only at the edge.

    >>> Message("event.turn", name="Ana").params
    {'name': 'Ana'}

    A parameter `n` picks the plural form, and a tuple reads as a list. Keys are stored in
    journals, so the key of a released event keeps its name and parameters.
    """

    # Not a Struct, so that each encoder can choose between translating and storing it.
    __slots__ = ("key", "params", "texts")

    def __init__(self, key: str, /, **params: Param) -> None:
        self.key = key
        self.params = params
        # By language. Cards' labels are kept from view to view, and are translated only once.
        self.texts: dict[str, str] = {}

    @classmethod
    def written(cls, texts: str | Mapping[Any, str]) -> "Message":
        """Text that is in no catalogue: a name, or a pack's title for each language."""
        return cls(WRITTEN, en=texts) if isinstance(texts, str) else cls(WRITTEN, **texts)

    @classmethod
    def filled(cls, texts: Mapping[Any, str], values: Mapping[str, Param]) -> "Message":
        """Written text with gaps: `{name}`, or `{hand_size:# card|# cards}` for a count."""
        return cls(FILLED, **{**values, FILLED: cls.written(texts)})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.key, self.params) == (other.key, other.params)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"Message({self.key!r}, **{self.params!r})"

    def stored(self) -> dict[str, Any]:
        return {self.key: self.params}

    @classmethod
    def restored(cls, stored: Mapping[str, Mapping[str, Any]]) -> "Message":
        ((key, params),) = stored.items()
        return cls(key, **{name: _restore(value) for name, value in params.items()})


def _restore(value: Any) -> Param:
    if isinstance(value, dict):
        return Message.restored(value)
    if isinstance(value, list):
        return tuple(map(_restore, value))
    return value if isinstance(value, int) else str(value)


def listed(things: Sequence[Param]) -> Param:
    """One or more things as a sentence has them: "a, b and c"."""
    *most, last = things
    return Message("list.and", most=tuple(most), last=last) if most else last
