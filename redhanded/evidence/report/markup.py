"""HTML in which text is escaped unless it is marked as markup, so that no name can become a tag."""

import base64
from html import escape

_VOID = {"img", "input", "meta"}


class Html(str):
    """Text that is already markup."""


def tag(name: str, /, *children: str | None, **attributes: str | float | bool | None) -> Html:
    """An element. In attribute names `_` stands for `-`, and a trailing one is dropped, as in `class_`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{"" if value is True else escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    content = "".join(child if isinstance(child, Html) else escape(child) for child in children if child)
    return Html(f"<{name}{written}>" + ("" if name in _VOID else f"{content}</{name}>"))


def data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"
