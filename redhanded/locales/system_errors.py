"""The operating system's usual words for why something failed. They are listed so that the catalogues have them."""

from rules.sentence import Sentence

CAUSES = (
    Sentence("no space left on device"),
    Sentence("disk quota exceeded"),
    Sentence("read-only file system"),
    Sentence("permission denied"),
    Sentence("access is denied"),
    Sentence("operation not permitted"),
    Sentence("no such file or directory"),
    Sentence("not a directory"),
    Sentence("is a directory"),
    Sentence("file exists"),
    Sentence("file name too long"),
    Sentence("input/output error"),
    Sentence("connection refused"),
    Sentence("connection reset by peer"),
    Sentence("connection timed out"),
    Sentence("no route to host"),
    Sentence("network is unreachable"),
)
