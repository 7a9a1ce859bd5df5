"""What a key writes in the system's layout. An accent's dead key writes a combining mark."""

import ctypes
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

# From a key's code, Shift and AltGr.
Layout: TypeAlias = Callable[[int, bool, bool], str]

SYSTEM_FILE = Path("/etc/default/keyboard")
_LIBRARY = "libxkbcommon.so.0"
_SHIFT, _ALT_GR, _X11_OFFSET = 0x01, 0x80, 8
# XKB's dead keys from grave to ogonek, in the order of their symbols.
_MARKS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"
_DEAD = dict(enumerate(_MARKS, 0xFE50))

# Without the library: each row's first code, and its keys without Shift and with it.
_US = (
    (2, "1234567890-=", "!@#$%^&*()_+"),
    (16, "qwertyuiop", "QWERTYUIOP"),
    (30, "asdfghjkl;'", 'ASDFGHJKL:"'),
    (44, "zxcvbnm,./", "ZXCVBNM<>?"),
    (57, " ", " "),
)
_SPANISH = (
    (2, "1234567890'¡", '!"·$%&/()=?¿'),
    (26, "\u0300+", "\u0302*"),
    (39, "ñ\u0301", "Ñ\u0308"),
    (51, ",.-", ";:_"),
)
_LATIN_AMERICAN = ((13, "¿", "¡"), (26, "\u0301", "\u0308"), (40, "{", "["))
_BUILT_IN = {"es": (*_US, *_SPANISH), "latam": (*_US, *_SPANISH, *_LATIN_AMERICAN)}

log = logging.getLogger(__name__)


def system_layout(file: Path = SYSTEM_FILE, library: str = _LIBRARY) -> Layout:
    names = {"LAYOUT": "us"}
    with suppress(OSError):
        text = file.read_text(errors="replace")
        names |= re.findall(r"""^\s*XKB(\w+)=["']?([\w,:()+-]+)""", text, re.MULTILINE)
    try:
        return _from_xkb(library, names)
    except OSError as error:
        log.warning("using a built-in keyboard layout: %s", error)
        return _built_in(names["LAYOUT"].partition(",")[0])


def _built_in(name: str) -> Layout:
    keys = {
        code: pair
        for first, plain, shifted in _BUILT_IN.get(name, _US)
        for code, pair in enumerate(zip(plain, shifted, strict=True), first)
    }
    return lambda code, shift, alt_gr: "" if alt_gr or code not in keys else keys[code][shift]


def _from_xkb(library: str, names: dict[str, str]) -> Layout:
    xkb, pointer = ctypes.CDLL(library), ctypes.c_void_p
    for maker in (xkb.xkb_context_new, xkb.xkb_keymap_new_from_names, xkb.xkb_state_new):
        maker.restype = pointer
    fields = ("RULES", "MODEL", "LAYOUT", "VARIANT", "OPTIONS")
    rule_names = (ctypes.c_char_p * len(fields))(*(names.get(f, "").encode() for f in fields))
    context = pointer(xkb.xkb_context_new(0))
    keymap = pointer(xkb.xkb_keymap_new_from_names(context, rule_names, 0) if context else None)
    state = pointer(xkb.xkb_state_new(keymap) if keymap else None)
    # The state keeps what it needs of these.
    xkb.xkb_keymap_unref(keymap)
    xkb.xkb_context_unref(context)
    if not state:
        raise OSError(f"XKB has no layout {names['LAYOUT']}")

    def written(code: int, shift: bool, alt_gr: bool) -> str:
        xkb.xkb_state_update_mask(state, shift * _SHIFT | alt_gr * _ALT_GR, 0, 0, 0, 0, 0)
        symbol = xkb.xkb_state_key_get_one_sym(state, code + _X11_OFFSET)
        letter = chr(xkb.xkb_keysym_to_utf32(symbol))
        return _DEAD.get(symbol) or (letter if letter.isprintable() else "")

    return written
