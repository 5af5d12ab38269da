#!/bin/sh
# Puts LexReader in this user's menu and under "Open With". Run it again if the folder moves.
# With --remove, it takes it out again.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/lexreader.desktop
icon=$data/icons/hicolor/scalable/apps/lexreader.svg

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$icon"
    echo "LexReader is no longer in your menu."
else
    mkdir -p "$(dirname "$entry")" "$(dirname "$icon")"
    cat "$here/lexreader.svg" >"$icon"
    # A desktop entry escapes twice: once as a quoted argument, and once as a value.
    # shellcheck disable=SC2016
    program=$(printf %s "$here/LexReader" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    {
        grep -v '^Exec=' "$here/lexreader.desktop"
        printf 'Exec="%s" %%F\n' "$program"
    } >"$entry"
    echo "LexReader is in your menu, and under Open With."
fi
update-desktop-database "$data/applications" 2>/dev/null || true
