"""`python -m tests.traffic COMMAND...`, in a new network namespace, runs it and prints what it tried."""

import json
import socket
import struct
import subprocess
import sys
from pathlib import Path

_SET_INTERFACE_FLAGS = 0x8914
_SIGNS = ("OutRequests", "OutNoRoutes", "ActiveOpens", "AttemptFails", "OutDatagrams")


def raise_loopback():
    """A new namespace has no route at all, not even to itself."""
    import fcntl

    with socket.socket() as handle:
        fcntl.ioctl(handle, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", 1))


def traffic():
    """The kernel's counts for this namespace. An address that it has no route to counts too."""
    lines = [line.split() for line in Path("/proc/net/snmp").read_text().splitlines()]
    counts = {
        names[0] + name: count
        for names, numbers in zip(lines[::2], lines[1::2], strict=True)
        for name, count in zip(names, numbers, strict=True)
    }
    if (version_6 := Path("/proc/net/snmp6")).exists():
        counts |= dict(map(str.split, version_6.read_text().splitlines()))
    return {name: int(count) for name, count in counts.items() if name.endswith(_SIGNS) and count != "0"}


if __name__ == "__main__":
    if any(Path("/proc/net/route").read_text().splitlines()[1:]) or traffic():
        sys.exit("This is no new network namespace.")
    status = subprocess.call(sys.argv[1:], timeout=200)
    print(f"\n{json.dumps(traffic())}")
    sys.exit(status)
