"""The host's reading of the serial line."""

import errno

import pytest
import serial
from hypothesis import given
from hypothesis import strategies as st
from serial.tools.list_ports_common import ListPortInfo

from redhanded.box import likely_ports, ports
from redhanded.box.protocol import Boot, LineSplitter, Reply, TimedInput, parse_line


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        (b"BOOT RED-HANDED 1\r", Boot()),
        (b"OK 7", Reply(True, 7, "")),
        (b"ERR 9 LATE\r", Reply(False, 9, "LATE")),
        (b"PRESS 6 4294967295", TimedInput("press", 5, 4294967295)),
        (b"LIFT 12", TimedInput("lift", None, 12)),
        (b"RETURN 0", TimedInput("return", None, 0)),
        (b"PRESS 7 12", None),
        (b"PRESS 1", None),
        (b"LIFT 1\xff2", None),
        (b"AT+GCAP", None),
        (b"Marlin 2.1", None),
    ],
)
def test_lines(line, meaning):
    assert parse_line(line) == meaning


@given(noise=st.binary(max_size=300), piece=st.integers(1, 50))
def test_a_line_after_any_noise_is_read_in_whatever_pieces_it_comes(noise, piece):
    data, splitter = noise + b"\nLIFT 42\r\n", LineSplitter()
    lines = [line for start in range(0, len(data), piece) for line in splitter.feed(data[start : start + piece])]
    assert [parse_line(line) for line in lines][-1] == TimedInput("lift", None, 42)


def test_the_tail_of_an_overlong_line_is_not_a_line():
    splitter = LineSplitter()
    assert splitter.feed(b" " * 500) + splitter.feed(b"LIFT 1\n") == []


def test_only_the_chips_of_unos_and_nanos_are_likely(monkeypatch):
    def listed(device, vid, pid):
        port = ListPortInfo(device, skip_link_detection=True)
        port.vid, port.pid = vid, pid
        return port

    attached = [listed("COM1", None, None), listed("COM4", 0x1A86, 0x7523), listed("COM5", 0x12D1, 0x1506)]
    monkeypatch.setattr(ports.list_ports, "comports", lambda: attached)
    assert [port.device for port in likely_ports()] == ["COM4"]


@pytest.mark.parametrize(
    ("problem", "advice"),
    [
        (serial.SerialException(errno.EACCES, "Permission denied"), "dialout"),
        (serial.SerialException(errno.EBUSY, "Device or resource busy"), "ModemManager"),
        (serial.SerialException("could not open port 'COM4': PermissionError(13, 'Access is denied.')"), "is busy"),
        (serial.SerialException("could not open port 'COM4': FileNotFoundError(2, '...')"), "There is no port"),
        (serial.SerialException("PermissionError(13, 'A device attached to the system is not functioning.')"), "CH340"),
    ],
)
def test_a_port_that_will_not_open_gets_its_remedy(problem, advice):
    sentence = ports.explain_failure("COM4", problem)
    assert "COM4" in sentence and advice in sentence
