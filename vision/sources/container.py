"""Opening a file or stream with PyAV, in every version of it that pip may choose."""

from collections.abc import Mapping
from typing import Any, BinaryIO

import av
from av.container import InputContainer

# PyAV 18 raises on a title or tag that is not UTF-8 unless told not to. From 19, which needs Python 3.12, it never
# raises, and refuses to be told.
_LENIENT_TAGS: dict[str, Any] = {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}


def open_container(
    media: BinaryIO | str,
    options: Mapping[str, str],
    timeout_s: tuple[float, float] | None = None,
    demuxer: str | None = None,
) -> InputContainer:
    """`timeout_s` is for opening, and then for each read."""
    opened: InputContainer = av.open(media, "r", demuxer, options=dict(options), timeout=timeout_s, **_LENIENT_TAGS)
    return opened
