"""The real command line on a breadboard's stand-ins. It prints when its first frame is sent."""

import sys
import time

import smbus2

from companion.app.cli import main
from hardware import pi


class Bus:
    frames = 0

    def __init__(self, _port):
        pass

    def write_i2c_block_data(self, *_):
        pass

    def i2c_rdwr(self, message):
        if any(bytes(message)[1:]) and not Bus.frames:
            Bus.frames += 1
            print(f"frame {time.monotonic()}", file=sys.stderr, flush=True)

    def close(self):
        pass


def mock_pins(*_):
    from gpiozero.pins.mock import MockFactory

    return MockFactory()


if __name__ == "__main__":
    smbus2.SMBus, pi.open_pin_factory = Bus, mock_pins
    sys.exit(main(["--hardware", "breadboard", *sys.argv[1:]]))
