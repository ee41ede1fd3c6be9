#!/bin/sh
# Double-click this on Linux. Any Python will do here: start.py looks for a suitable one.
here=$(dirname "$0")
# A file manager may give no terminal, and the first run has things to show and to ask.
if [ $# = 0 ] && [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ -z "$SKIPBO_IN_TERMINAL" ]; then
    export SKIPBO_IN_TERMINAL=1
    for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" \
        "xfce4-terminal -x" "xterm -e"; do
        if command -v "${terminal% *}" >/dev/null; then
            exec "${terminal% *}" "${terminal#* }" sh "$0"
        fi
    done
fi
if command -v python3 >/dev/null; then
    python3 "$here/start.py" "$@" && exit
    status=$?
else
    echo "Install your system's python3 package, then double-click this again."
    echo "Installez le paquet python3 de votre système, puis double-cliquez de nouveau ici."
fi
# The window would close before the reason is read.
if [ -t 0 ] && [ $# = 0 ]; then printf "[Enter / Entrée] " && read -r _; fi
exit "${status:-2}"
