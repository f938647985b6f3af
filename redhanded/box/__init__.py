"""The host's side of the buzzer box: the serial link, its settings, and flashing."""

from redhanded.box.connection import BoxInput
from redhanded.box.errors import BoxError
from redhanded.box.link import Box, BoxStatus, open_box
from redhanded.box.ports import Port, likely_ports
from redhanded.box.settings import BoxSettings, load_box_settings, save_box_settings, update_box_settings
from redhanded.box.signals import SIGNALS

__all__ = [
    "SIGNALS",
    "Box",
    "BoxError",
    "BoxInput",
    "BoxSettings",
    "BoxStatus",
    "Port",
    "likely_ports",
    "load_box_settings",
    "open_box",
    "save_box_settings",
    "update_box_settings",
]
