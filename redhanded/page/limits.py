"""How large a request may be."""

from redhanded.club.backup_format import MAX_BACKUP_BYTES

# A 48-megapixel phone photo is about 25 MB.
MAX_UPLOAD_BYTES = 40 * 2**20
# Ten minutes from a phone at 4K and 60 frames a second are about 4 GB.
MAX_VIDEO_BYTES = 6 * 2**30
# A JPEG of 1080p is well under 1 MB, even of a grainy picture.
MAX_FRAME_BYTES = 4 * 2**20
# The largest real message, a second look's table of 60 cards, is about 15 kB.
MAX_MESSAGE_BYTES = 64 * 2**10

_UNITS = ((2**30, "GB"), (2**20, "MB"), (2**10, "kB"))
_BY_PREFIX = {
    "/api/learn/photo/": MAX_UPLOAD_BYTES,
    "/api/upload/photo": MAX_UPLOAD_BYTES,
    "/api/upload/video": MAX_VIDEO_BYTES,
    "/api/camera/photo": MAX_UPLOAD_BYTES,
    "/api/camera/frames": MAX_FRAME_BYTES,
    "/api/restore": MAX_BACKUP_BYTES,
}


def limit_for(path: str) -> int:
    return next((limit for prefix, limit in _BY_PREFIX.items() if path.startswith(prefix)), MAX_MESSAGE_BYTES)


def in_units(size_bytes: int) -> str:
    unit, name = next((unit, name) for unit, name in _UNITS if size_bytes >= unit)
    return f"{size_bytes // unit} {name}"
