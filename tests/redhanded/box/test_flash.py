"""`redhanded flash`, through real bootloaders in the simulator."""

import pytest
from typer.testing import CliRunner

from firmware import SHIPPED_HEX
from firmware.simulator import PATIENCE_S
from redhanded.box import BoxError, BoxSettings, Port, bootloader, connection, open_box, ports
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
    with pytest.raises(BoxError, match="No Uno or Nano bootloader answers"):
        bootloader.write_program(board.port, ONE_PAGE)


def test_hex_records_land_at_their_addresses_in_whole_pages():
    program = bootloader.program_from_hex(":02000200ABCD84\r\n:00000001FF\r\n")
    assert program == b"\xff\xff\xab\xcd".ljust(bootloader.PAGE_BYTES, b"\xff")


def test_a_damaged_hex_is_never_written():
    with pytest.raises(BoxError, match="line 1"):
        bootloader.program_from_hex(SHIPPED_HEX.read_text().replace("0C94", "0C95", 1))
