"""The array types that pass between stages."""

from typing import Any

from numpy.typing import NDArray

Image = NDArray[Any]
"""Height × width × 3, BGR, 8 bits a channel, upright."""

Array = NDArray[Any]
