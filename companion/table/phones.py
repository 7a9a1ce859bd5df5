"""What a surface may ask of the box about phones."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct


class Invitation(Struct, frozen=True):
    """`url` holds the code, `address` is short enough to type, `wifi` is a hotspot's QR text."""

    url: str
    address: str
    code: str
    wifi: str | None = None
    wifi_name: str | None = None
    wifi_password: str | None = None


class Phones(Protocol):
    """The seats that are held elsewhere. A call that fails raises CompanionError."""

    async def invite(self, shared_screen: bool = False) -> Invitation:
        """Open the box to the local network, with a hotspot if there is none."""

    def joined(self) -> frozenset[int]: ...

    async def free(self, seat: int) -> None: ...

    async def shut_out(self) -> None: ...

    def watch(self, watcher: Callable[[], None]) -> Callable[[], None]:
        """Call `watcher` when `joined` changes, until the returned function is called."""
