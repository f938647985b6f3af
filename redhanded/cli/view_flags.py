"""The flags of `play` and `review` that say how the camera sees the table."""

from typing import Annotated

from redhanded.cli.flags import FlagError, flag, value

Mirrored = Annotated[bool, flag("--mirrored", "The picture is a mirror image, as from a selfie camera.")]
PlayArea = Annotated[str | None, value("X,Y,X,Y,...", "Points round the part of the picture that is played on.")]
TableCorners = Annotated[str | None, value("X,Y,X,Y,...", "The four corners of the table, for a slanted view.")]
WholePicture = Annotated[bool, flag("--whole-picture", "Keep what is outside the play area in clips and stills.")]


def parse_points(text: str | None, name: str) -> tuple[tuple[float, float], ...]:
    """Pairs of numbers, with commas, semicolons, brackets or spaces between them. `name` is the flag."""
    words = (text or "").translate(str.maketrans(",;()[]", " " * 6)).split()
    try:
        return tuple(zip(map(float, words[::2]), map(float, words[1::2]), strict=True))
    except ValueError:
        raise FlagError(
            "{flag} takes pairs of fractions of the picture, such as 0.1,0.2,0.9,0.2 and so on.", flag=name
        ) from None
