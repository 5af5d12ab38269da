"""The one place where code points, which LexReader counts, meet UTF-16 units, which Qt counts."""


def units_in(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def code_points_in(text: str, units: int) -> int:
    """How many whole characters the first `units` units of the text hold."""
    return len(text.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore"))
