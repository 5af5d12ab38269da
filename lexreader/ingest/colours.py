"""Tells words that are blacked out from words that only stand on a dark ground."""

import re

_NAMED = {"black": "000000", "windowtext": "000000", "white": "ffffff"}
_HEX = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})\b")
_RGB = re.compile(r"rgba?\(\s*(\d{1,3})[\s,]+(\d{1,3})[\s,]+(\d{1,3})\s*(?:[,/]\s*1(?:\.0*)?\s*)?\)")
_DARKEST_SEEN = 48  # of 255


def is_black(colour: str) -> bool:
    """A colour as CSS or an office format writes it: "black", "#000", "0A0A0A", "rgb(0, 0, 0)"."""
    colour = colour.strip().lower()
    colour = _NAMED.get(colour.partition(" ")[0], colour)
    if found := _HEX.match(colour):
        digits = found[1] if len(found[1]) == 6 else "".join(digit * 2 for digit in found[1])
        return max(bytes.fromhex(digits)) < _DARKEST_SEEN
    return bool((found := _RGB.match(colour)) and max(map(int, found.groups())) < _DARKEST_SEEN)


def is_blacked_out(ground: str, ink: str) -> bool:
    """Ink that is not named is black."""
    return bool(ground) and is_black(ground) and (ink in ("", "auto", "transparent") or is_black(ink))


def is_blacked_out_in_word(highlight: str, shading: str, ink: str) -> bool:
    """Word draws automatic ink black on a highlight, but white on dark shading."""
    return is_blacked_out(highlight, ink) or (ink != "auto" and is_blacked_out(shading, ink))
