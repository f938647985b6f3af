"""How the shipped weights are made. Training needs the `train` extra; playing never imports this."""

import os

# Ultralytics reads these on import; without them it sends telemetry and installs packages by itself.
os.environ.setdefault("YOLO_OFFLINE", "1")
os.environ.setdefault("YOLO_AUTOINSTALL", "false")
