"""Writes a program to an Uno or a Nano through its bootloader, which speaks Atmel's STK500 version 1."""

import time
from collections.abc import Callable
from contextlib import suppress

import serial

from redhanded.box.errors import BoxError
from redhanded.box.ports import PORT_FAILURES, close_port, open_port

# Optiboot on Unos and new Nanos, then the old Nano bootloader that most clones carry.
BAUD_RATES = (115200, 57600)
PAGE_BYTES = 128
# The ATmega328P, 328 and 328PB, which all run the same program.
SIGNATURES = (b"\x1e\x95\x0f", b"\x1e\x95\x14", b"\x1e\x95\x16")
# A bootloader listens for about a second after a reset, and blinks, deaf, for the first third of it.
WAKE_S = 0.1
SYNC_S = 0.5
SYNC_TRIES = 3
REPLY_S = 2.0

_GET_SYNC, _ENTER, _LEAVE, _LOAD_ADDRESS, _WRITE_PAGE, _READ_PAGE, _READ_SIGNATURE = (
    b"0",
    b"P",
    b"Q",
    b"U",
    b"d",
    b"t",
    b"u",
)
_END, _IN_SYNC, _OK = b" ", b"\x14", b"\x10"
_PAGE_OF_FLASH = PAGE_BYTES.to_bytes(2, "big") + b"F"


def program_from_hex(text: str) -> bytes:
    """The flash contents that an Intel hex file describes, in whole pages."""
    program = bytearray()
    for number, line in enumerate(text.split(), 1):
        try:
            record = bytes.fromhex(line.removeprefix(":"))
        except ValueError:
            record = b""
        if len(record) < 5 or len(record) != record[0] + 5 or sum(record) % 256:
            raise BoxError(f"The firmware file is damaged at line {number}: install Red-Handed again.")
        if record[3] == 0:
            address, data = int.from_bytes(record[1:3], "big"), record[4:-1]
            program = program.ljust(address, b"\xff")
            program[address : address + len(data)] = data
    return bytes(program + b"\xff" * (-len(program) % PAGE_BYTES))


def write_program(device: str, program: bytes, progress: Callable[[float], None] = lambda share: None) -> None:
    """Write whole pages and read them all back, or raise BoxError. The bootloader itself is never touched."""
    addresses = range(0, len(program), PAGE_BYTES)
    port = _reach_bootloader(device)
    try:
        if (signature := _ask(port, _READ_SIGNATURE, 3)) not in SIGNATURES:
            raise BoxError(
                f"The board on {device} is no Uno or Nano (its chip is {signature.hex()}); nothing was written."
            )
        _ask(port, _ENTER)
        for address in addresses:
            _go_to(port, address)
            _ask(port, _WRITE_PAGE + _PAGE_OF_FLASH + program[address : address + PAGE_BYTES])
            progress(address / len(program) / 2)
        for address in addresses:
            _go_to(port, address)
            if _ask(port, _READ_PAGE + _PAGE_OF_FLASH, PAGE_BYTES) != program[address : address + PAGE_BYTES]:
                raise BoxError(
                    f"The board on {device} did not keep what was written at {address:#06x}: flash it again."
                )
            progress((address + PAGE_BYTES) / len(program) / 2 + 0.5)
        _ask(port, _LEAVE)
    except PORT_FAILURES:
        raise BoxError(f"The board on {device} stopped answering; it is unharmed, so flash it again.") from None
    finally:
        close_port(port)


def _reach_bootloader(device: str) -> serial.Serial:
    # Twice round, because a board that has just been plugged in can miss its first reset.
    for baud in BAUD_RATES * 2:
        port = open_port(device, baud)
        with suppress(*PORT_FAILURES):
            if _synchronise(port):
                return port
        close_port(port)
    raise BoxError(
        f"No Uno or Nano bootloader answers on {device}: the board must be an Uno up to R3 or a classic Nano, "
        "not an ESP32, ESP8266 or Mega with the same USB chip, and its pins D0 and D1 must be unwired."
    )


def _synchronise(port: serial.Serial) -> bool:
    with suppress(OSError):  # A port without these lines can only be reset by opening it.
        port.dtr = port.rts = False
        time.sleep(WAKE_S)
        port.dtr = port.rts = True
    time.sleep(WAKE_S)
    port.reset_input_buffer()
    port.timeout = SYNC_S
    for tries in range(SYNC_TRIES):
        port.write(_GET_SYNC + _END)
        if port.read_until(_IN_SYNC + _OK, size=64).endswith(_IN_SYNC + _OK):
            port.timeout = WAKE_S
            port.read(2 * tries)  # Late answers to the earlier tries.
            port.timeout = REPLY_S
            return True
    return False


def _go_to(port: serial.Serial, address: int) -> None:
    _ask(port, _LOAD_ADDRESS + (address // 2).to_bytes(2, "little"))  # Flash is addressed in words.


def _ask(port: serial.Serial, command: bytes, answer_bytes: int = 0) -> bytes:
    port.write(command + _END)
    reply = port.read(answer_bytes + 2)
    if len(reply) != answer_bytes + 2 or reply[:1] != _IN_SYNC or reply[-1:] != _OK:
        raise serial.SerialException("out of step with the bootloader")
    return reply[1:-1]
