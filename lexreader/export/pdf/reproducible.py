"""The last touch to a PDF: the same input gives the same bytes, and the file says where it came from."""

import re
from hashlib import sha256

from lexreader.export.signature import SIGNATURE

_IDENTIFIERS = re.compile(rb"/ID ?\[ ?(?:<(\w+)>|\((?:[^\\)]|\\.)*\)) ?<(\w+)> ?\]", re.DOTALL)


def make_reproducible(pdf: bytes) -> bytes:
    """The trailer's identifiers, which writers draw at random, become a digest of the content."""
    trailer = max(pdf.rfind(b"trailer"), 0)
    body, tail = pdf[:trailer], pdf[trailer:]
    # An encrypted file's key depends on its first identifier.
    if trailer and b"/Encrypt" not in tail:
        digest = sha256(body).hexdigest()[:32].encode()
        tail = _IDENTIFIERS.sub(b"/ID [<%b><%b>]" % (digest, digest), tail)
    before, keyword, after = tail.rpartition(b"startxref")
    return b"%b%b%% %b\n%b%b" % (body, before, SIGNATURE.encode(), keyword, after)
