#!/bin/sh
# Double-click this to play on macOS. Terminal keeps its window open afterwards, so a message can be read.
cd "$(dirname "$0")" || exit
if ! python3 -c pass 2>/dev/null; then
  echo "Red-Handed needs Python. Install it from python.org, then double-click this file again."
  exit 1
fi
exec python3 run.py play "$@"
