"""Frames in, observations out."""

import os

# Each is read once, when its library starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
# Our pictures are small, and waking a second thread for each costs more than it saves.
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
