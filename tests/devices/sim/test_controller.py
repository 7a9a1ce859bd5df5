"""The simulated controllers, held against luma's own unchanged drivers."""

import luma.oled.device
import pytest
from luma.core.interface.serial import i2c
from smbus2 import i2c_msg

from companion.devices.board import Display
from companion.devices.display.pages import to_pages
from companion.devices.sim.buses import Cable, SimulatedI2C
from companion.devices.sim.controller import SimulatedController
from tests.support.hardware import scribble


@pytest.mark.filterwarnings("ignore:.*getdata:DeprecationWarning")
@pytest.mark.parametrize("model", ["ssd1306", "ssd1309", "sh1106"])
def test_it_shows_what_stock_luma_sends(model):
    cable = Cable(Display(model, "i2c"))
    device = getattr(luma.oled.device, model)(i2c(bus=SimulatedI2C(cable)))
    assert cable.controller.is_lit
    for frame in map(scribble, range(5)):
        device.display(frame)
        assert cable.controller.picture().tobytes() == frame.tobytes()
    device.contrast(9)
    device.hide()
    assert (cable.controller.contrast, cable.controller.is_lit) == (9, False)


@pytest.mark.filterwarnings("ignore:.*getdata:DeprecationWarning")
def test_the_wrong_driver_garbles_the_picture_as_it_does_on_a_real_module():
    cable = Cable(Display("sh1106", "i2c"))
    luma.oled.device.ssd1306(i2c(bus=SimulatedI2C(cable))).display(frame := scribble(1))
    assert cable.controller.picture().tobytes() != frame.tobytes()


def test_one_i2c_transfer_may_hold_single_commands_and_then_data():
    cable = Cable(Display("ssd1306", "i2c"))
    sent = [0x80, 0xA1, 0x80, 0xC8, 0x80, 0xB1, 0x80, 0x05, 0x40, 0x80, 0x01]
    SimulatedI2C(cable).i2c_rdwr(i2c_msg.write(0x3C, sent))
    assert to_pages(cable.controller.picture())[128 + 5 : 128 + 7] == b"\x80\x01"
    assert cable.bytes_written == 12


def test_an_ssd1306_stays_dark_without_its_charge_pump():
    controller = SimulatedController("ssd1306")
    controller.commands([0xAF])
    assert not controller.is_lit
    controller.commands([0x8D])
    controller.commands([0x14])
    assert controller.is_lit
