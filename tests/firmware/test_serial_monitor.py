"""The firmware on its own, typed at as in a serial monitor."""

import random

import pytest
import serial

from firmware.simulator import DIAMOND_PIN, PATIENCE_S, Edge


class Monitor:
    def __init__(self, port):
        self.port = port
        self.port.read_until(b"BOOT RED-HANDED 1\r\n")

    def type(self, line):
        self.port.write(line.encode() + b"\n")
        return self.port.readline().decode().strip()

    def lines_so_far(self):
        """All that the box has said, found by asking it something and reading up to the answer."""
        self.port.write(b"\n4242 hello\n")
        heard = self.port.read_until(b"OK 4242 RED-HANDED 1\r\n").decode().splitlines()
        assert heard[-1:] == ["OK 4242 RED-HANDED 1"]
        return heard[:-1]


@pytest.fixture
def monitor(board):
    with serial.Serial(board.port, 115200, timeout=PATIENCE_S) as port:
        board.run_for(0.1)
        port.reset_input_buffer()
        board.reset()
        yield Monitor(port)


def test_every_command_gets_one_reply(monitor):
    conversation = [
        ("hello", "OK 0 RED-HANDED 1"),
        ("  7   Play  ready \r", "OK 7"),
        ("8 set active mute", "OK 8"),
        ("9 dance", "ERR 9 UNKNOWN-COMMAND"),
        ("10", "ERR 10 UNKNOWN-COMMAND"),
        ("65536 ping", "ERR 0 UNKNOWN-COMMAND"),
        ("play", "ERR 0 BAD-ARGUMENT"),
        ("play thef", "ERR 0 BAD-ARGUMENT"),
        ("play theft 4294967296", "ERR 0 BAD-ARGUMENT"),
        ("set loud", "ERR 0 BAD-ARGUMENT"),
        ("11 play theft 5", "ERR 11 LATE"),
        ("hello".ljust(63), "OK 0 RED-HANDED 1"),
        ("hello".ljust(64), "ERR 0 TOO-LONG"),
        ("hoț", "ERR 0 NOT-TEXT"),
    ]
    assert [(line, monitor.type(line)) for line, _ in conversation] == conversation
    assert monitor.lines_so_far() == []


def test_modem_probes_and_empty_lines_get_no_reply(monitor):
    monitor.port.write(b"AT\r\nAT+GCAP\r\n\r\n   \n")
    assert monitor.lines_so_far() == []


def test_the_outputs_float_until_the_box_knows_its_wiring(board, monitor):
    assert monitor.type("set leds-low buzzer-low") == "OK 0"
    board.run_for(0.05)
    assert board.pins[0][1:] == ("z", "z", "z")
    assert board.pins[-1][1:] == ("1", "1", "1")
    assert not any("0" in pins[1:] for pins in board.pins)


def test_a_repeated_command_sounds_once(board, monitor):
    replies = []
    for line in ["5 play ready", "5 play ready", "6 play theft", "5 play ready"]:
        replies.append(monitor.type(line))
        board.run_for(0.1)
    assert replies == ["OK 5", "OK 5 REPEAT", "OK 6", "OK 5 REPEAT"]
    assert [(played.name, len(played.notes)) for played in board.wait_for_signals(2)] == [("ready", 1), ("theft", 4)]


@pytest.mark.parametrize("seed", range(3))
def test_noise_half_lines_and_overlong_lines_leave_it_answering(board, monitor, seed):
    dice = random.Random(seed)
    for _ in range(30):
        noise, half_line, overlong = dice.randbytes(dice.randrange(80)), b"3 play the", b"play theft " * 30
        monitor.port.write(dice.choice([noise, half_line, overlong, b"x\n" * 10]))
    board.run_for(1.0)

    assert {line.split()[0] for line in monitor.lines_so_far()} == {"ERR"}
    assert board.tones() == []
    assert monitor.type("1 play ready") == "OK 1"
    assert [played.name for played in board.wait_for_signals(1)] == ["ready"]


def test_it_goes_dark_and_quiet_when_the_heartbeat_stops(board, monitor):
    monitor.port.write(b"ping\nplay arrest\n")
    board.wait_until(lambda: board.pins[-1].red == "1")
    began = board.now
    board.wait_until(lambda: board.now > began + 3.2)
    board.press(0)

    assert board.pins[-1][1:] == ("0", "0", "0")
    assert board.spans("green", "1")[-1][1] - board.spans("red", "1")[0][0] == pytest.approx(3.0, abs=0.01)
    assert [line.split()[0] for line in monitor.lines_so_far()] == ["OK", "OK"]
    board.press(0)
    assert [line.split()[:2] for line in monitor.lines_so_far()] == [["PRESS", "1"]]


def test_a_spike_on_a_wire_and_a_knock_on_the_table_are_nothing(board, monitor):
    board.put_back()
    board.drive([Edge(0, 2, 0), Edge(0.001, 2, 1), Edge(0.01, DIAMOND_PIN, 1), Edge(0.025, DIAMOND_PIN, 0)])
    board.run_for(0.4)
    assert [line.split()[0] for line in monitor.lines_so_far()] == ["RETURN"]


def test_a_chattering_button_does_not_hold_up_the_others(board, monitor):
    chatter = [Edge(step * 0.002, 2, step % 2) for step in range(200)]
    board.drive([*chatter, Edge(0.01, 3, 0)])
    assert [line.split()[:2] for line in monitor.lines_so_far()] == [["PRESS", "2"]]
