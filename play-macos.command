#!/bin/sh
# Double-click this on macOS. Any Python will do here: start.py looks for a suitable one.
here=$(dirname "$0")
# Without Apple's developer tools, /usr/bin/python3 only offers to download them.
for python in "$(command -v python3)" /usr/local/bin/python3 /opt/homebrew/bin/python3; do
    if [ "$python" = /usr/bin/python3 ] && ! xcode-select -p >/dev/null 2>&1; then continue; fi
    if [ -x "$python" ]; then exec "$python" "$here/start.py" "$@"; fi
done
echo "Install Python 3.13 from python.org, then double-click this again."
echo "Installez Python 3.13 depuis python.org, puis double-cliquez de nouveau ici."
exit 2
