"""The shipped .hex is what the sketch compiles to."""

import pytest

from firmware import SHIPPED_HEX, build
from redhanded.box.bootloader import program_from_hex
from tests.support.board import built_sketch, need


@pytest.mark.parametrize("board", ["uno", "nano:cpu=atmega328old"])
def test_the_shipped_hex_is_the_sketch_rebuilt(board):
    need(build.require_reference_toolchain)
    assert built_sketch(board).read_bytes() == SHIPPED_HEX.read_bytes(), "run: python -m firmware.build"


def test_the_firmware_has_no_heap_and_no_delay():
    symbols = set(build.run_tool("avr-nm", built_sketch().with_suffix(".elf")).split())
    assert "main" in symbols
    assert not symbols & {"malloc", "realloc", "free", "delay"}


def test_it_fits_below_the_larger_bootloader():
    assert 0 < len(program_from_hex(SHIPPED_HEX.read_text())) <= 0x7800


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)])
def test_a_missing_toolchain_skips_at_home_and_fails_in_ci(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(outcome, match="apt-get install"):
        need(build.require_sketch_toolchain)
