"""Which board a USB serial port belongs to, by its vendor and product ID."""

# The Uno's own IDs, and those of the serial chips on Nanos and clones. The same chips sit on other boards too.
LIKELY_BOARDS = {
    (0x2341, 0x0001): "Arduino Uno",
    (0x2341, 0x0043): "Arduino Uno",
    (0x2341, 0x006A): "Arduino Uno",
    (0x2341, 0x0243): "Arduino Uno",
    (0x2341, 0x0062): "Arduino Uno Mini",
    (0x2A03, 0x0043): "Arduino Uno",
    (0x0403, 0x6001): "FTDI, as on a Nano",
    (0x0403, 0x6015): "FTDI, as on a clone",
    (0x1A86, 0x7522): "CH340, as on a clone",
    (0x1A86, 0x7523): "CH340, as on a clone",
    (0x1A86, 0x55D3): "CH343, as on a clone",
    (0x1A86, 0x55D4): "CH9102, as on a clone",
    (0x10C4, 0xEA60): "CP2102, as on a clone",
}

# Boards that are sold beside those, often under the same name, and that have another processor.
_UNSUPPORTED_ARDUINOS = {
    "Arduino Uno R4 Minima": (0x0069, 0x0369),
    "Arduino Uno R4 WiFi": (0x1002, 0x006D),
    "Arduino Nano R4": (0x0074, 0x0374),
    "Arduino Nano Every": (0x0058,),
    "Arduino Nano ESP32": (0x0070,),
    "Arduino Mega": (0x0010, 0x0042, 0x0210, 0x0242),
    "Arduino Leonardo": (0x0036, 0x8036),
    "Arduino Micro": (0x0037, 0x8037, 0x0237, 0x8237),
}
_ARDUINO_VENDORS = (0x2341, 0x2A03)
_UNSUPPORTED_VENDORS = {0x303A: "ESP32", 0x2E8A: "Raspberry Pi Pico"}


def unsupported_board(vendor: int, product: int) -> str | None:
    """The name of a board that is known not to run the firmware."""
    if vendor in _ARDUINO_VENDORS:
        return next((name for name, products in _UNSUPPORTED_ARDUINOS.items() if product in products), None)
    return _UNSUPPORTED_VENDORS.get(vendor)
