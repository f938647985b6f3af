"""What to install when a dependency cannot load a library that the operating system should provide."""

from rules.sentence import Sentence


def advice_on(error: ImportError) -> Sentence | None:
    """None if the error has another cause. The words looked for are the same in every language of the system."""
    text = str(error)
    if "DLL load failed while importing cv2" in text:
        return Sentence(
            "OpenCV needs parts of Windows that are missing: install the latest Microsoft Visual C++ Redistributable "
            "(x64) and, on an N edition of Windows, the Media Feature Pack."
        )
    if "DLL load failed" in text:
        return Sentence(
            "A part of Windows is missing or too old: install the latest Microsoft Visual C++ Redistributable (x64)."
        )
    if any(library in text for library in ("libGL", "libglib", "libgthread")):
        return Sentence(
            "OpenCV needs system libraries that are missing: on Debian or Ubuntu, install libgl1 and libglib2.0-0."
        )
    return None
