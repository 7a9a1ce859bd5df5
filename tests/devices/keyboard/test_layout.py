import ctypes.util
from functools import partial
from pathlib import Path

import pytest

from companion.devices.keyboard.layout import system_layout
from tests.support.keyboards import hub_on_sockets

needs_xkb = pytest.mark.skipif(
    not (ctypes.util.find_library("xkbcommon") and Path("/usr/share/X11/xkb").exists()),
    reason="needs the package libxkbcommon0",
)
SPANISH = "Bego;a Jos'e 'Angel g\"uero 'x2", "Begoña José Ángel güero x2"


async def written(tmp_path, name, keys, **library):
    (file := tmp_path / "keyboard").write_text(f'XKBMODEL="pc105"\nXKBLAYOUT="{name}"\n')
    with hub_on_sockets(layout=partial(system_layout, file, **library)) as (usb, box):
        await usb.type(await usb.keyboard(), keys)
        return "".join(box.heard)


@needs_xkb
@pytest.mark.parametrize(
    ("name", "keys", "text"),
    [("es", *SPANISH), ("latam", "[o;", "óñ"), ("fr", "q2[e", "aéê"), ("gb", "O'Neil", "O'Neil")],
)
async def test_a_keyboard_writes_in_the_systems_layout(tmp_path, caplog, name, keys, text):
    assert await written(tmp_path, name, keys) == text
    assert not caplog.records


@pytest.mark.parametrize(
    ("name", "keys", "text"), [("es", *SPANISH), ("latam", "[o;", "óñ"), ("fr", "q;", "q;")]
)
async def test_without_the_library_it_is_spanish_or_us(tmp_path, name, keys, text):
    assert await written(tmp_path, name, keys, library=str(tmp_path / "none.so")) == text


async def test_a_layout_that_does_not_exist_is_us(tmp_path):
    assert await written(tmp_path, "elvish", "Ana;") == "Ana;"
