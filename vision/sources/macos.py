"""What macOS needs before and while its cameras are used. Elsewhere these do nothing."""

import sys
import threading
import time
from importlib import import_module

from vision.sources.source import SourceError

# Time to find the system's question behind other windows, and to read it.
PERMISSION_WAIT_S = 120.0
_POLL_S = 0.1
# Values of AVAuthorizationStatus.
_NOT_ASKED_YET, _ALLOWED = 0, 3


def refresh_camera_list() -> None:
    """Call this now and then from the main thread, while it waits.

    macOS announces a camera that comes or goes through that thread's run loop. Until the loop runs, every thread
    sees the old list, and so does OpenCV.
    """
    if _on_macos() and threading.current_thread() is threading.main_thread():
        foundation = import_module("Foundation")
        foundation.NSRunLoop.currentRunLoop().runUntilDate_(foundation.NSDate.dateWithTimeIntervalSinceNow_(0))


def require_camera_permission() -> None:
    """Ask the user if nobody has, and wait for the answer. OpenCV would ask too, but fails without waiting."""
    if not _on_macos():
        return
    framework = import_module("AVFoundation")
    devices, video = framework.AVCaptureDevice, framework.AVMediaTypeVideo
    if devices.authorizationStatusForMediaType_(video) == _NOT_ASKED_YET:
        answered, deadline = threading.Event(), time.monotonic() + PERMISSION_WAIT_S
        devices.requestAccessForMediaType_completionHandler_(video, lambda _granted: answered.set())
        while not answered.wait(_POLL_S) and time.monotonic() < deadline:
            refresh_camera_list()
    if devices.authorizationStatusForMediaType_(video) != _ALLOWED:
        raise SourceError(
            "macOS does not let this program use a camera: allow your terminal under "
            "System Settings, Privacy & Security, Camera, and start again."
        )


def _on_macos() -> bool:
    return sys.platform == "darwin"
