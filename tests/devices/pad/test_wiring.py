import pytest

from companion.devices.pad.install import PINS, firmware_folder
from companion.devices.pad.wiring import read_wiring


@pytest.mark.parametrize("own", [{}, {"I2C_BUS": 1, "SDA": 2, "SCL": 3}])
def test_each_i2c_bus_is_taken_on_its_own_pins(tmp_path, own):
    (path := tmp_path / "pins.py").write_text("".join(f"{k} = {v}\n" for k, v in own.items()))
    wiring = read_wiring(path, firmware_folder() / PINS)
    assert (wiring["SDA"], wiring["SCL"]) == ((2, 3) if own else (4, 5))
