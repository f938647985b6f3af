#!/bin/sh
# Double-click this, or choose "Run as a Program", to play on Linux.
cd "$(dirname "$0")" || exit

# Some file managers give it no terminal, and then nobody could read a message or stop the game.
if [ ! -t 0 ] && [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
  for terminal in "x-terminal-emulator -e" "gnome-terminal --" "konsole -e" "xfce4-terminal -x" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec $terminal "$PWD/play-linux.sh" "$@"
  done
fi

python3 run.py play "$@" && exit
status=$?
[ -t 0 ] && printf 'Press Enter to close this window. ' && read -r _
exit $status
