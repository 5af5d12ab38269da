#!/usr/bin/env bash
# build/wine/run.sh FOLDER PART...: run LexReader's Windows build under Wine, with FOLDER as its workplace.
# docs/dev/building.md lists the parts. The first run sets FOLDER up, and later ones use it again.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
clone=${here%/build/wine}
mkdir -p "$1"
place=$(cd "$1" && pwd)
shift
python=${PYTHON:-$clone/.venv/bin/python}

on_drive_z() { echo "Z:${1//\//\\}"; }

export WINEPREFIX=$place/prefix WINEARCH=win64 WINEDEBUG=-all LANG=C.UTF-8 ORT_DISABLE_TELEMETRY=1
# No offers to download .NET or a browser, no debugger that waits for a click, no entries in the real menu.
# Without the mount manager, a look at a file takes half as long.
export WINEDLLOVERRIDES='mscoree=;mshtml=;winedbg.exe=;winemenubuilder.exe=;mountmgr.sys='
WINEPATH="$(on_drive_z "$place/python");$(on_drive_z "$place/python/Library/bin")"
LEXREADER_HOME=$(on_drive_z "$place/home")
export WINEPATH LEXREADER_HOME
unset PYTHONPATH PYTHONDONTWRITEBYTECODE LEXREADER_CORPUS
system32=$WINEPREFIX/drive_c/windows/system32

# windows SECONDS PROGRAM...: Python under Wine can use a pipe as its output, but not a file or a terminal.
windows() { timeout -k 10 "$1" wine "${@:2}" </dev/null 2>&1 | cat; }
# As that, and then ends whatever it has left running, which would hold the pipe open.
alone() {
    {
        trap 'wineserver -k || true; wineserver -w' EXIT
        timeout -k 10 "$1" wine "$place/python/python.exe" "${@:2}" </dev/null 2>&1
    } | perl -pe '$| = 1; s/wine: Read access denied for device.*\n//' # each file dialog asks for Z:'s label
}
windows_python() { windows "$1" "$place/python/python.exe" "${@:2}"; }

start_screen() {
    rm -f "$place/display"
    Xvfb -displayfd 3 -noreset -nolisten tcp -screen 0 1366x768x24 3>"$place/display" >/dev/null 2>&1 &
    screen=$!
    trap 'wineserver -k || true; kill "$screen"' EXIT
    until [[ -s $place/display ]]; do kill -0 "$screen" && sleep 0.1; done
    DISPLAY=:$(<"$place/display")
    export DISPLAY
}

fetch_python() {
    local create=(timeout 600 micromamba create -q -y -r "$place/mamba" --platform win-64 -c conda-forge)
    "${create[@]}" -p "$place/python" python=3.12 >/dev/null
    "${create[@]}" -p "$place/icu" icu >/dev/null
    "$python" - "$clone/pyproject.toml" >"$place/requirements.txt" <<'PYTHON'
import sys, tomllib
project = tomllib.load(open(sys.argv[1], "rb"))["project"]
extras = project["optional-dependencies"]
print(*project["dependencies"], *extras["test"], *extras["experiments"], *extras["bundle"], sep="\n")
PYTHON
    local install=(timeout 900 "$python" -m pip install -q --no-compile --no-warn-conflicts --root-user-action ignore)
    install+=(--target "$place/packages" --platform win_amd64 --python-version 3.12)
    # pip judges markers by the machine that it runs on, so what only Windows needs is named here.
    "${install[@]}" --only-binary :all: -r "$place/requirements.txt" colorama pefile pywin32-ctypes tzdata
    # Only the project's metadata: the code is read from the clone.
    "${install[@]}" --no-deps "$clone"
    rm -r "$place/packages/lexreader"
}

# library NAME: a DLL whose exports, read from the input, lead to another DLL or to a function that gives 0.
library() {
    { printf 'LIBRARY %s.dll\nEXPORTS\n' "$1" && cat; } >"$place/$1.def"
    printf '.globl nothing\nnothing: xor %%eax, %%eax\nret\n' | x86_64-w64-mingw32-as -o "$place/nothing.o"
    rm -f "$system32/$1.dll"
    x86_64-w64-mingw32-ld --shared -e 0 -o "$system32/$1.dll" "$place/nothing.o" "$place/$1.def"
}

# What Windows 10 has and Wine 8 lacks. The registry holds the overrides, since the smoke test empties the environment.
make_prefix() {
    windows 300 wineboot --init
    windows 60 reg add 'HKCU\Software\Wine' /v Version /d win10 /f
    for name in ucrtbase mscms; do
        windows 60 reg add 'HKCU\Software\Wine\DllOverrides' /v "$name" /d native,builtin /f
    done
    wineserver -k || true
    wineserver -w
    rm "$place/python/DLLs/_wmi.pyd"                                   # calls into a gap in propsys
    cp --remove-destination "$place/python/ucrtbase.dll" "$system32"   # NumPy's complex functions
    library bcryptprimitives <<<'ProcessPrng=advapi32.SystemFunction036' # random numbers for Rust
    printf '%s=nothing\n' {Close,Open}ColorProfile{,W} GetColorProfileFromHandle WcsCreateIccProfile | library mscms
    # Qt uses Windows' own ICU, whose names carry no version.
    local icu=("$place"/icu/Library/bin/icuuc[0-9]*.dll)
    local release=${icu[0]##*icuuc}
    release=${release%.dll}
    cp "$place"/icu/Library/bin/icu{uc,dt}"$release".dll "$system32"
    x86_64-w64-mingw32-objdump -p "$place/packages/PySide6/Qt6Core.dll" |
        awk -v n="$release" '/DLL Name:/ {icu = /icuuc/} !NF {icu = 0} icu && $3 ~ /^(u|UCNV)/ {print $3 "=icuuc" n "." $3 "_" n}' |
        library icuuc
    # Offscreen, Qt takes the first family that it finds, which would be the one for mathematics.
    cp /usr/share/fonts/truetype/dejavu/DejaVuS*.ttf "$WINEPREFIX/drive_c/windows/Fonts"
}

once() {
    [[ -e $place/$1.done ]] && return
    "$1"
    touch "$place/$1.done"
}

part_command() {
    windows_python 300 -m lexreader segment resources/samples --format jsonl -o "$(on_drive_z "$place/samples.jsonl")"
    grep -q '"outcome"' "$place/samples.jsonl"
    echo "Labelled $(wc -l <"$place/samples.jsonl") decisions."
}

# Opens a sample and leaves a picture of the screen in FOLDER/window.png.
part_window() {
    rm -rf "${place:?}/home"
    windows_python 420 -m lexreader resources/samples/de-lindenau-mietminderung.html &
    timeout 200 xdotool search --sync --onlyvisible --name Lindenau >/dev/null
    # A decision can be found in the library once it has been labelled.
    local deadline=$((SECONDS + 180))
    until windows_python 120 -m lexreader search Lindenau >/dev/null; do ((SECONDS < deadline)) || return 1; done
    sleep 3
    QT_QPA_PLATFORM=xcb timeout 60 "$python" -c 'import sys; from PySide6.QtGui import QGuiApplication
sys.exit(not QGuiApplication([]).primaryScreen().grabWindow(0).save(sys.argv[1]))' "$place/window.png"
    wineserver -k
    wineserver -w
    echo "The window shows the decision: $place/window.png"
}

# $TESTS holds pytest's arguments. Without it, every test runs.
part_tests() {
    local chosen failed=$WINEPREFIX/drive_c/cache/v/cache/lastfailed
    read -ra chosen <<<"${TESTS:-}"
    local pytest=(-m pytest -q -rsfE --basetemp 'C:\t' -o 'cache_dir=C:\cache' "${chosen[@]}")
    pytest+=(-o faulthandler_timeout=300 -o faulthandler_exit_on_timeout=true) # it also ends a deadlock
    alone 3000 "${pytest[@]}" --cache-clear && return
    # On a busy machine, Wine can be too slow for a test that waits. More than a few failures are no accident.
    local again="every test, since the run broke off"
    [[ ! -e $failed ]] || again=$(grep -o '".*"' "$failed")
    (($(wc -l <<<"$again") <= 5)) || return 1
    printf 'SECOND TRY of:\n%s\n' "$again"
    alone 3000 "${pytest[@]}" --last-failed
    printf 'PASSED ONLY AT THE SECOND TRY:\n%s\n' "$again"
}

part_bundle() { alone 1800 build/bundle.py --no-set-up; }

part_smoke() { alone 1200 build/smoke.py; }

part_installer() {
    "$python" build/installer.py
    alone 900 build/installer_smoke.py
}

cd "$clone"
start_screen
once fetch_python
once make_prefix
site=$place/python/Lib/site-packages
printf '%s\r\n' "$(on_drive_z "$place/packages")" "$(on_drive_z "$clone")" >"$site/lexreader.pth"
cp "$here/sitecustomize.py" "$site"
for part; do
    echo "-- $part"
    began=$SECONDS
    "part_$part"
    echo "-- $part: done in $((SECONDS - began)) s"
done
