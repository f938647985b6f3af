"""The real host code with the real firmware. Timings are read from the simulator's own clock."""

import os
import signal
import time
from itertools import pairwise
from pathlib import Path

import pytest

from firmware import SHIPPED_HEX, build
from firmware.simulator import DIAMOND_PIN, FIRST_BUTTON_PIN, PATIENCE_S, Edge
from redhanded.bench.box import TARGET_MS, measure_box
from redhanded.box import SIGNALS, BoxError, BoxSettings, Port, connection, link, open_box, protocol
from tests.support.board import OLD_NANO, Board, board_with_bootloader, bouncing, built_sketch, harness, need

FIRST_FIRMWARE = Path(__file__).parents[2] / "samples" / "firmware-1.hex"


class Table:
    """What a game would hear from its box."""

    def __init__(self):
        self.inputs, self.notices = [], []

    def open(self, port, **settings):
        return open_box(port, BoxSettings(**settings), self.inputs.append, self.notices.append)


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def box(board, table):
    with table.open(board.port) as box:
        board.wait_until(lambda: box.status.connected)
        board.run_for(0.6)  # A few heartbeats: on a busy machine the first may read the box's clock poorly.
        yield box


@pytest.fixture
def silent_device():
    """A port with something else behind it: its name, and a function for what has been written to it."""
    if not hasattr(os, "openpty"):
        pytest.skip("This system has no pseudo-terminals.")
    master, slave = os.openpty()
    os.set_blocking(master, False)

    def written():
        try:
            return os.read(master, 4096)
        except BlockingIOError:
            return b""

    yield os.ttyname(slave), written
    os.close(master)
    os.close(slave)


def test_each_signal_has_its_pitch_rhythm_and_colour(board, box):
    for count, (name, notes) in enumerate(SIGNALS.items(), 1):
        box.signal(name)
        played = board.wait_for_signals(count)[-1]

        assert played.name == name
        assert [tone.hz for tone in played.notes] == pytest.approx([note.hz for note in notes], rel=0.005)
        assert [tone.ms for tone in played.notes] == pytest.approx([note.ms for note in notes], abs=5)
        assert [tone.led for tone in played.notes] == [note.led for note in notes]
        beats_ms = [(after.t - tone.t) * 1000 for tone, after in pairwise(played.notes)]
        assert beats_ms == pytest.approx([note.ms + note.rest_ms for note in notes[:-1]], abs=3)


def test_no_two_signals_share_a_rhythm():
    rhythms = {tuple(note.ms > 200 for note in notes) for notes in SIGNALS.values()}
    assert len(rhythms) == len(SIGNALS) == 7


def test_a_box_with_the_first_firmware_plays_unsure_for_a_notice_and_holds_up_no_verdict(tmp_path, table):
    with Board(harness(), tmp_path / "port", [FIRST_FIRMWARE]) as old, table.open(old.port) as box:
        old.wait_until(lambda: box.status.connected)
        assert not box.outdated
        box.signal("notice")
        assert [played.name for played in old.wait_for_signals(1)] == ["unsure"]
        box.signal("notice")
        box.signal("theft")
        assert old.wait_for_signals(2)[-1].name == "theft"
        assert box.outdated
    assert table.notices == []


def test_an_active_buzzer_and_leds_that_are_on_when_low(board, table):
    with table.open(board.port, buzzer="active", buzzer_on="low", leds_on="low") as box:
        box.signal("false-alarm")
        board.wait_until(lambda: len(board.spans("buzzer", "0")) == 2)
    for pin in ("buzzer", "red"):
        assert [end - start for start, end in board.spans(pin, "0")] == pytest.approx([0.4, 0.7], abs=0.003)
    assert all(pins.green != "0" for pins in board.pins)


def test_a_box_muted_in_mid_game_still_flashes_the_rhythm(board, box):
    box.configure(BoxSettings(mute=True))
    box.signal("theft")
    board.wait_until(lambda: len(board.spans("green", "1")) >= 4)
    assert [end - start for start, end in board.spans("green", "1")[:4]] == pytest.approx(
        [0.09] * 3 + [0.36], abs=0.003
    )
    assert all(pins.buzzer != "1" for pins in board.pins)


@pytest.mark.parametrize("playing", [False, True], ids=["in silence", "while a signal plays"])
def test_six_bouncing_presses_1_ms_apart_come_in_order(board, box, table, playing):
    seats = [3, 0, 5, 1, 4, 2]
    if playing:
        box.signal("win")
        board.wait_until(lambda: board.pins[-1].green == "1")
    edges = [bouncing(FIRST_BUTTON_PIN + seat, 0, place / 1000, seed=seat) for place, seat in enumerate(seats)]
    first = board.drive(edge for contact in edges for edge in contact)[0]
    board.wait_until(lambda: len(table.inputs) == 6)

    assert [(press.kind, press.seat) for press in table.inputs] == [("press", seat) for seat in seats]
    assert [after.at - press.at for press, after in pairwise(table.inputs)] == pytest.approx([0.001] * 5, abs=0.0001)
    assert table.inputs[0].at == pytest.approx(first.t, abs=0.03)
    assert not playing or board.wait_for_signals(1)[0].notes[-1].t > first.t


def test_a_bouncing_button_and_a_bouncing_diamond_give_one_event_each(board, box, table):
    board.drive(
        [
            *bouncing(DIAMOND_PIN, 0, 0.0, seed=1),
            *bouncing(FIRST_BUTTON_PIN, 0, 0.4, seed=2),
            *bouncing(DIAMOND_PIN, 1, 0.39, seed=3),
            *bouncing(FIRST_BUTTON_PIN, 1, 0.6, seed=4),
        ]
    )
    board.press(5)
    board.wait_until(lambda: table.inputs and table.inputs[-1].seat == 5)

    heard = [(event.kind, event.seat) for event in table.inputs]
    assert heard == [("return", None), ("lift", None), ("press", 0), ("press", 5)]


def test_presses_keep_their_order_across_the_wrap_of_the_boxs_clock(board, table, monkeypatch):
    need(build.require_reference_toolchain)  # Or the variable's address may differ from the shipped firmware's.
    symbols = build.run_tool("avr-nm", built_sketch().with_suffix(".elf")).splitlines()
    overflows = next(int(line.split()[0], 16) & 0xFFFF for line in symbols if "timer0_overflow_count" in line)
    stamps = []
    input_time = connection.BoxClock.input_time
    monkeypatch.setattr(connection.BoxClock, "input_time", lambda clock, us: stamps.append(us) or input_time(clock, us))

    host = connection.Connection(board.port, table.inputs.append)
    board.run_for(0.1)
    board.poke(overflows, 2**22 - 2000)  # Each overflow is 1024 µs, so this is 2 s before the wrap.
    host.greet(BoxSettings())
    presses = board.drive(Edge(seat * 0.5, FIRST_BUTTON_PIN + seat, 0) for seat in range(6))
    while len(table.inputs) < 6:
        host.idle()
    host.close()

    assert stamps[0] > stamps[-1], "the clock did not wrap"
    assert [press.at for press in table.inputs] == pytest.approx([press.t for press in presses], abs=0.03)


def test_after_a_reset_the_settings_are_back_and_the_clock_is_right(board, table):
    with table.open(board.port, leds_on="low") as box:
        board.run_for(1.0)
        board.reset()
        board.wait_until(lambda: any(pins.green == "z" for pins in board.pins[3:]) and board.pins[-1].green == "1")
        box.signal("ready")
        board.wait_until(lambda: board.spans("green", "0"))
        board.run_for(0.6)
        pressed = board.press(2)
        board.wait_until(lambda: table.inputs)
    assert table.inputs[0].at == pytest.approx(pressed, abs=0.03)
    assert table.notices == []


def test_unplugged_in_mid_game_it_returns_without_the_verdicts_that_it_missed(board, box, table):
    board.unplug()
    box.signal("false-alarm")
    time.sleep(link.STALE_S + 0.1)
    board.plug_in()
    board.wait_until(lambda: len(table.notices) == 2)
    box.signal("theft")

    assert [played.name for played in board.wait_for_signals(1)] == ["theft"]
    assert "gone" in table.notices[0] and "connected" in table.notices[1]


def test_a_stuck_port_neither_holds_up_the_game_nor_sounds_late(board, box):
    board.process.send_signal(signal.SIGSTOP)
    for _ in range(1000):
        box.signal("false-alarm")  # These return although nothing can be answered.
    time.sleep(link.STALE_S + 0.1)
    board.process.send_signal(signal.SIGCONT)
    board.run_for(link.STALE_S + 0.4)
    board.wait_until(lambda: box.status.connected)
    box.signal("theft")

    assert [played.name for played in board.wait_for_signals(1)] == ["theft"]


def test_a_lost_acknowledgement_makes_the_host_repeat_but_not_the_buzzer(board, box, monkeypatch):
    parse_line, replies = protocol.parse_line, []

    def lose_plain_acknowledgements(line):
        message = parse_line(line)
        replies.append(getattr(message, "detail", None))
        return None if replies[-1] == "" else message

    monkeypatch.setattr(protocol, "parse_line", lose_plain_acknowledgements)
    box.signal("theft")
    board.wait_until(lambda: "REPEAT" in replies)
    assert [(played.name, len(played.notes)) for played in board.wait_for_signals(1)] == [("theft", 4)]


def test_the_winners_tune_is_played_out_after_the_game_has_closed(board, box):
    box.signal("win")
    box.close()
    assert len(board.wait_for_signals(1)[0].notes) == len(SIGNALS["win"])
    assert box.status.state == "off"


def test_it_waits_out_the_bootloader_that_opening_the_port_starts(tmp_path, table, monkeypatch):
    monkeypatch.setattr(connection, "BOOT_S", PATIENCE_S)  # On a busy machine the simulated bootloader runs slow.
    with board_with_bootloader(OLD_NANO, tmp_path / "nano", SHIPPED_HEX) as nano, table.open(nano.port) as box:
        nano.wait_until(lambda: box.status.connected)
        box.signal("ready")
        assert [played.name for played in nano.wait_for_signals(1)] == ["ready"]


def test_the_search_finds_the_box_and_writes_nothing_to_another_device(board, table, silent_device, monkeypatch):
    printer, written = silent_device
    monkeypatch.setattr(connection, "BOOT_S", 1.5)
    monkeypatch.setattr(link, "likely_ports", lambda: [Port(device, "CH340", True) for device in (printer, board.port)])
    with table.open("auto") as box:
        assert box.wait_for_first_search().port == board.port
    assert written() == b""
    assert table.notices == []


def test_a_box_that_was_found_once_is_taken_back_even_if_its_first_words_are_missed(board, table, monkeypatch):
    attached = [Port(board.port, "CH340", True)]
    monkeypatch.setattr(link, "likely_ports", lambda: attached if board.process else [])
    with table.open("auto") as box:
        assert box.wait_for_first_search().connected
        monkeypatch.setattr(connection.Connection, "hears_boot", lambda _: False)  # ModemManager has read them.
        board.unplug()
        time.sleep(link.SEARCH_EVERY_S + 0.2)
        board.plug_in()
        board.wait_until(lambda: len(table.notices) == 2)
        assert box.status.connected


def test_without_a_box_the_game_is_told_once(table, monkeypatch):
    searches = []
    monkeypatch.setattr(link, "SEARCH_EVERY_S", 0.001)
    monkeypatch.setattr(link, "likely_ports", lambda: searches.append(1) or [])
    with table.open("auto") as box:
        while len(searches) < 5:
            box.signal("theft")
            time.sleep(0.001)
    assert table.notices == ["Playing without a buzzer box."]


def test_a_named_port_that_stays_silent_is_reported_and_the_game_goes_on(table, silent_device, monkeypatch):
    monkeypatch.setattr(connection, "BOOT_S", 0.3)
    with table.open(silent_device[0]) as box:
        assert not box.wait_for_first_search().connected
    assert len(table.notices) == 1
    assert silent_device[0] in table.notices[0] and "redhanded flash" in table.notices[0]


def test_firmware_of_another_version_is_not_used(board, table, monkeypatch):
    monkeypatch.setattr(protocol, "VERSION", 2)
    with table.open(board.port) as box:
        assert "another version" in box.wait_for_first_search().problem


def test_a_missing_port_is_named(table, tmp_path):
    with pytest.raises(BoxError, match=r"There is no port .*ttyUSB9"):
        table.open(str(tmp_path / "ttyUSB9"))


def test_two_games_cannot_share_a_box(board, box, table):
    with pytest.raises(BoxError, match="is busy"):
        table.open(board.port)


def test_a_signal_reaches_the_pin_within_the_target():
    harness()
    assert 1 < measure_box(signals=21).board_worst_ms < TARGET_MS
