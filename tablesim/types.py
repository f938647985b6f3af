"""The types that drawings and renderers share."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

Image = NDArray[Any]
"""Height × width × 3, BGR, 8 bits a channel."""

Array = NDArray[Any]

Faces = Mapping[str, Image]
"""A deck's upright pictures, by card name and ``rules.BACK``."""
