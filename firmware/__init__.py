"""The buzzer box's Arduino sketch, its built `.hex`, and a simulator that runs it."""

from pathlib import Path

SKETCH = Path(__file__).parent / "redhanded_box" / "redhanded_box.ino"
SHIPPED_HEX = Path(__file__).parent / "redhanded_box.hex"
