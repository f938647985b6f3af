"""`redhanded flash`, through real bootloaders in the simulator."""

import pytest
from serial.tools.list_ports_common import ListPortInfo
from typer.testing import CliRunner

from firmware import SHIPPED_HEX
from firmware.simulator import PATIENCE_S
from redhanded.box import BoxError, BoxSettings, Port, bootloader, connection, open_box, ports, update_box_settings
from redhanded.cli import app
from tests.support.board import OLD_NANO, OPTIBOOT, board_with_bootloader

ONE_PAGE = bytes(range(bootloader.PAGE_BYTES))


def flash(*arguments, answer=None):
    return CliRunner().invoke(app, ["flash", *arguments], input=answer)


@pytest.mark.parametrize("kind", [OPTIBOOT, OLD_NANO])
def test_a_blank_board_becomes_a_box(tmp_path, kind, monkeypatch):
    monkeypatch.setattr(connection, "BOOT_S", PATIENCE_S)  # On a busy machine the simulated bootloader runs slow.
    with board_with_bootloader(kind, tmp_path / "port") as blank:
        result = flash("--port", blank.port, answer="y\n")
        assert result.exit_code == 0, result.exception
        assert "Wrote and verified" in result.output and "The box answers" in result.output

        with open_box(blank.port, BoxSettings(), print, print) as box:
            blank.wait_until(lambda: box.status.connected)
            box.signal("ready")
            assert [played.name for played in blank.wait_for_signals(1)] == ["ready"]


@pytest.mark.parametrize("answer", ["n\n", "\n", ""])
def test_without_a_yes_the_port_is_not_even_opened(tmp_path, monkeypatch, answer):
    (tmp_path / "port").touch()
    monkeypatch.setattr(bootloader, "open_port", lambda *_: pytest.fail("the board was reset"))
    assert "left as it was" in str(flash("--port", str(tmp_path / "port"), answer=answer).exception)


def test_a_missing_port_is_named_before_any_question(tmp_path):
    result = flash("--port", str(tmp_path / "COM7"))
    assert str(result.exception).startswith(f"There is no port {tmp_path / 'COM7'}: ")
    assert result.output == ""


@pytest.mark.parametrize(("found", "advice"), [([], "No Uno or Nano"), (["COM3", "COM4"], "choose COM3 or COM4")])
def test_it_never_guesses_which_board(monkeypatch, found, advice):
    monkeypatch.setattr(ports, "likely_ports", lambda: [Port(device, "CH340", True) for device in found])
    assert advice in str(flash("--yes").exception)


def plug_in(monkeypatch, vendor, product):
    port = ListPortInfo("COM4")
    port.vid, port.pid, port.description = vendor, product, "USB Serial Device"
    monkeypatch.setattr(ports.list_ports, "comports", lambda: [port])


@pytest.mark.parametrize("usb_id", [(0x2341, 0x006A), (0x1A86, 0x55D4)], ids=["Uno", "CH9102"])
def test_newer_usb_ids_are_recognised(monkeypatch, usb_id):
    plug_in(monkeypatch, *usb_id)
    assert ports.choose_board("auto") == "COM4"


@pytest.mark.parametrize("port", ["auto", "com4"])
@pytest.mark.parametrize(
    ("usb_id", "name"),
    [
        ((0x2341, 0x0069), "Arduino Uno R4 Minima"),
        ((0x2341, 0x0058), "Arduino Nano Every"),
        ((0x303A, 0x1001), "ESP32"),
    ],
)
def test_a_board_of_another_kind_is_named_with_those_that_work(monkeypatch, usb_id, name, port):
    plug_in(monkeypatch, *usb_id)
    monkeypatch.setattr(bootloader, "open_port", lambda *_: pytest.fail("the board was reset"))
    refusal = str(flash("--yes", "--port", port).exception)
    assert refusal.startswith(f"The {name} on COM4 cannot be the box: that takes an Uno up to R3")


def test_an_unknown_serial_chip_is_offered_and_the_cable_is_not_blamed(monkeypatch):
    plug_in(monkeypatch, 0x067B, 0x2303)
    assert "if it is COM4 (USB Serial Device), name that with --port" in str(flash("--yes").exception)


def test_a_buzzer_that_is_on_when_low_stays_silent_after_flashing(board, monkeypatch):
    monkeypatch.setattr(bootloader, "write_program", lambda *_: None)  # This board holds the firmware already.
    update_box_settings({"buzzer_on": "low"})
    assert "The box answers" in flash("--port", board.port, "--yes").output
    board.wait_until(lambda: board.pins[-1].buzzer in "01")
    assert board.pins[-1].buzzer == "1" and not any(pins.buzzer == "0" for pins in board.pins)


def test_a_page_that_reads_back_wrong_is_reported(tmp_path, monkeypatch):
    ask = bootloader._ask
    worn_out = lambda port, command, *rest: ask(port, command.replace(ONE_PAGE, ONE_PAGE[::-1]), *rest)  # noqa: E731
    monkeypatch.setattr(bootloader, "_ask", worn_out)
    with board_with_bootloader(OPTIBOOT, tmp_path / "port") as uno, pytest.raises(BoxError, match="did not keep"):
        bootloader.write_program(uno.port, ONE_PAGE)


def test_another_chip_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(bootloader, "SIGNATURES", (b"\x1e\x94\x06",))
    with board_with_bootloader(OPTIBOOT, tmp_path / "port") as uno, pytest.raises(BoxError, match="1e950f"):
        bootloader.write_program(uno.port, ONE_PAGE)


def test_pulling_the_cable_halfway_gets_a_sentence(tmp_path):
    with board_with_bootloader(OPTIBOOT, tmp_path / "port") as uno, pytest.raises(BoxError, match="stopped answering"):
        bootloader.write_program(uno.port, ONE_PAGE * 2, progress=lambda _: uno.unplug())


def test_a_board_without_a_bootloader_gets_a_sentence(board, monkeypatch):
    monkeypatch.setattr(bootloader, "SYNC_S", 0.02)
    with pytest.raises(BoxError, match=r"No Uno or Nano bootloader answers.* not an ESP32"):
        bootloader.write_program(board.port, ONE_PAGE)


def test_hex_records_land_at_their_addresses_in_whole_pages():
    program = bootloader.program_from_hex(":02000200ABCD84\r\n:00000001FF\r\n")
    assert program == b"\xff\xff\xab\xcd".ljust(bootloader.PAGE_BYTES, b"\xff")


def test_a_damaged_hex_is_never_written():
    with pytest.raises(BoxError, match="line 1"):
        bootloader.program_from_hex(SHIPPED_HEX.read_text().replace("0C94", "0C95", 1))
