"""Slows down whoever guesses at codes."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from companion.table.access import WrongCode
from companion.web.replies import Denied

WINDOW_SECONDS = 60
TRIES_OF_ONE = 8
TRIES_OF_ALL = 60


class Throttle:
    """Counts the wrong codes of the last minute."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._misses: deque[tuple[float, str]] = deque(maxlen=TRIES_OF_ALL)

    @contextmanager
    def attempt(self, peer: str) -> Iterator[None]:
        """Past the limit even the right code is refused, or guessing could simply go on."""
        now = self._clock()
        recent = [who for when, who in self._misses if now - when < WINDOW_SECONDS]
        if len(recent) >= TRIES_OF_ALL or recent.count(peer) >= TRIES_OF_ONE:
            raise Denied(429, "web.too_many_tries")
        try:
            yield
        except WrongCode:
            self._misses.append((now, peer))
            raise
