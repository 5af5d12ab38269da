"""Two Czech stemmers: a light one for inflection, and an aggressive one for derivation too."""

_CASES = (
    "atech ětem etem atům ech ich ích ého ěmi emi ému ěte ete ěti eti ího iho ími ímu imu ách ata aty ých "
    "ama ami ové ovi ými em es ém ím ům at ám os us ým mi ou a e i o u y á é í ý ě ů"
)
_POSSESSIVES = "ov ův in"
_COMPARATIVES = "ejš ějš"
_DIMINUTIVES = (
    "oušek eček éček iček íček enek inek áček aček oček uček anek ánek ečk ičk íčk enk ink ek ík ik k"
)
_AUGMENTATIVES = "ajzn izn isk ák"
_DERIVATIONS = (
    "obinec ionář ovisk ovstv ovišt ovník ásek loun nost teln ovec ovík ovtv ovin štin enic inec itel árn "
    "ěnk ián ist isk išt itb írn och ost ovn oun out ouš ušk kyn čan kář néř ník ctv stv áč ač án an ář "
    "as ec en ěn éř íř ic in ín it iv ob ot ov oň ul yn čk čn dl nk tv tk vk c č k l n t"
)
_HARDENED = {"čt": "ck", "št": "sk", "c": "k", "č": "k", "z": "h", "ž": "h"}
_SHORTEST_STEM = 3


def light_stem(word: str) -> str:
    return _hardened(_stripped(word, _CASES, _POSSESSIVES))


def aggressive_stem(word: str) -> str:
    steps = _CASES, _POSSESSIVES, _COMPARATIVES, _DIMINUTIVES, _AUGMENTATIVES, _DERIVATIONS
    return _hardened(_stripped(word, *steps))


def _stripped(word: str, *steps: str) -> str:
    """Each step takes off the longest of its endings that leaves a stem."""
    for endings in steps:
        fitting = [len(ending) for ending in endings.split() if word[_SHORTEST_STEM:].endswith(ending)]
        word = word[: len(word) - max(fitting, default=0)]
    return word


def _hardened(stem: str) -> str:
    """Endings soften the consonant before them, so "námitka" and "námitce" differ in their stems too."""
    soft = next((soft for soft in _HARDENED if stem.endswith(soft)), "")
    return stem.removesuffix(soft) + _HARDENED.get(soft, "")
