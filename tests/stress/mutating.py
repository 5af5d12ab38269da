"""Ways to damage a file. Most leave its outer form whole, so that the damage reaches the inner parsers."""

import copy
import io
import json
import re
import zipfile
from contextlib import suppress
from hashlib import sha256

import numpy as np
from lxml import etree
from safetensors.numpy import load, save

from tests.ingest.samples import zipped

_NUMBERS = ("0", "-1", "1", "9", "255", "-32769", "65536", "2147483648", "9" * 30, "1e9", "0.0001", "")
_WORDS = (
    *"\0\x02\x0c\r\n\t\xa0\xad\u0301\u200b\u202e\u2028\uffff\ud800𠮷²٣Ⅷßİא。§¶<>&\"'\\{}[]()%=*_`|.-",
    *("\n\n", "&#0;", "&#xD800;", "]]>", "<!--", "\\u-1?", "\\'ff", "\\bin9 ", "%9", "1.", "NaN"),
)
_VALUES = (None, True, -1, 0, 1.5, 10**30, float("nan"), "", " ", "\ud800", "\0", "../x", [], [[]], {}, [0])
_TOKEN = re.compile(rb"<[^<>]*>|\\[a-z]+-?\d* ?|/?\w+|\S")


def mutated(data, chance):
    way = _of_archive if data.startswith(b"PK") and chance.random() < 0.85 else _of_content
    return way(data, chance)


def members_of(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def _of_archive(data, chance):
    members = members_of(data)
    (name,) = chance.choices(list(members), [_weight(name, content) for name, content in members.items()])
    content = members.pop(name)
    return zipped(members if chance.random() < 0.03 else members | {name: _of_content(content, chance)})


def _weight(name, content):
    return 10 if name.endswith(("document.xml", "content.xml")) else 2 * (b"style" in content.lower()) + 0.5


def _of_content(data, chance):
    if data.startswith(b"<") and b"<html" not in data and chance.random() < 0.7:
        return _of_tree(data, chance)
    if data.startswith(b'{"') and chance.random() < 0.7:
        with suppress(ValueError):  # a fuzzer's input may be broken already
            return _of_json(data, chance)
    for _ in range(chance.choice((1, 1, 2, 4, 12))):
        data = chance.choice(_WAYS)(data, chance) if data else data
    return data[: chance.randrange(len(data) + 1)] if chance.random() < 0.1 else data


def _of_tree(data, chance):
    """The XML stays well-formed."""
    root = etree.fromstring(data)
    for _ in range(chance.choice((1, 3, 10))):
        elements = list(root.iter("*"))
        one, other = chance.choice(elements), chance.choice(elements)
        match chance.randrange(6):
            case 0 if one is not root:
                one.getparent().remove(one)
            case 1:
                other.insert(chance.randint(0, len(other)), copy.deepcopy(one))
            case 2 if one.attrib:
                del one.attrib[chance.choice(one.keys())]
            case 3:
                one.text = chance.choice([word for word in _WORDS if word.isprintable()] + [None])
            case _ if described := [element for element in elements if element.attrib]:
                one, other = chance.choice(described), chance.choice(described)
                one.set(chance.choice(one.keys()), chance.choice((*_NUMBERS, "²", *other.values() * 4)))
    return etree.tostring(root, encoding="utf-8", xml_declaration=True)


def _place(data, chance):
    """Binary formats are mostly padding."""
    places = [chance.randrange(len(data)) for _ in range(8)]
    return next((place for place in places if data[place] not in (0, 255)), places[0])


def _flip(data, chance):
    at = _place(data, chance)
    return data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1 :]


def _overwrite(data, chance):
    at = _place(data, chance)
    new = chance.choice((b"\0", b"\xff", b"\xff\xff\xff\x7f", bytes(4), chance.randbytes(2)))
    return data[:at] + new + data[at + len(new) :]


def _replace(data, chance, pattern, new):
    if data.count(0) > len(data) // 10 or not (found := list(re.finditer(pattern, data))):
        return _overwrite(data, chance)  # a shift would end every binary file at its first check
    old = chance.choice(found)
    return data[: old.start()] + new(old[0], chance.choice(found)[0]) + data[old.end() :]


def _renumber(data, chance):
    return _replace(data, chance, rb"-?\d+", lambda *_: chance.choice(_NUMBERS).encode())


def _insert(data, chance):
    word = chance.choice(_WORDS).encode(errors="surrogatepass")
    return _replace(data, chance, _TOKEN, lambda old, _: old + word)


def _shuffle(data, chance):
    return _replace(data, chance, _TOKEN, lambda old, other: chance.choice((b"", other, old + other)))


def _repeat(data, chance):
    return _replace(data, chance, _TOKEN, lambda old, _: old * chance.choice((2, 5, 300)))


_WAYS = (_flip, _overwrite, _renumber, _renumber, _insert, _insert, _shuffle, _shuffle, _repeat)


def mutated_lines(data, chance):
    if chance.random() < 0.4:
        return _of_content(data, chance)
    return b"".join(
        _of_json(line, chance) + b"\n" if chance.random() < 0.7 else line + b"\n"
        for line in data.splitlines()
    )


def mutated_share(data, chance):
    """Mostly under a checksum that fits, or that would refuse them all."""
    if chance.random() < 0.1:
        return _of_content(data, chance)
    *lines, _ = data.splitlines()
    at = 0 if chance.random() < 0.15 else chance.randrange(1, len(lines))
    if at and chance.random() < 0.6:  # the work is a small part of a line, and the most intricate
        record = json.loads(lines[at])
        work = json.loads(_of_json(json.dumps(record["work"]).encode(), chance))
        lines[at] = json.dumps(record | {"work": work}).encode()
    else:
        lines[at] = _of_content(lines[at], chance)
    checksum = json.dumps({"sha256": sha256(b"".join(b"\n".join(lines).splitlines())).hexdigest()})
    return b"\n".join([*lines, checksum.encode(), b""])


def mutated_tensors(data, chance):
    arrays = load(data)
    name = chance.choice(sorted(arrays))
    array = arrays[name].copy()
    match chance.randrange(8):
        case 0:
            header = 8 + int.from_bytes(data[:8], "little")
            return _of_content(data[:header], chance) + data[header:]
        case 1:
            return _of_content(data, chance)
        case 2:
            array.flat[chance.randrange(array.size)] = chance.choice((0, 99, 127))
            arrays[name] = (
                array * np.float32(chance.choice((0, 1, 50, "nan"))) if array.dtype.kind == "f" else array
            )
        case 3:
            arrays[name] = chance.choice((array[:0], array[None], array.ravel(), array.astype(np.float16)))
        case 4:
            arrays[chance.choice(("", "base.x", name + "x", "weights1.x"))] = arrays.pop(name)
        case _:
            arrays["model.facts"] = np.frombuffer(_of_json(arrays["model.facts"].tobytes(), chance), np.uint8)
    return save(arrays)


def _of_json(data, chance):
    """The JSON stays well-formed."""
    value = holder = json.loads(data)
    while True:
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        old = holder[key]
        if not (old and isinstance(old, dict | list)) or chance.random() < 0.2:
            break
        holder = old
    if chance.random() < 0.1:
        del holder[key]
    elif isinstance(old, str) and chance.random() < 0.6:
        at = chance.randint(0, len(old))
        holder[key] = old[:at] + chance.choice(_WORDS) + old[at:]
    elif isinstance(old, int) and chance.random() < 0.6:
        holder[key] = chance.randint(0, 2 * abs(old))
    else:
        holder[key] = chance.choice(_VALUES)
    return json.dumps(value).encode()
