"""The colours and fonts that the user's preferences and the system's theme come to."""

from dataclasses import dataclass
from functools import cache, cached_property

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication

from lexreader.core.annotations import Category
from lexreader.core.labels import Label, Part, label_of
from lexreader.core.opinion import OpinionKind
from lexreader.core.palette import LABEL_COLOURS, OPINION_COLOURS, PART_COLOURS
from lexreader.gui.state.kinds import SIDES, Kind, coarse
from lexreader.gui.state.preferences import Preferences


@dataclass(frozen=True)
class Theme:
    """The colours of the window itself."""

    dark: bool
    paper: str
    chrome: str
    ink: str
    muted: str
    line: str
    hover: str
    accent: str
    high_contrast: bool = False


LIGHT = Theme(False, "#FFFFFF", "#F5F5F3", "#1E2126", "#666C75", "#DDDDD9", "#E6E7E6", "#2B62C4")
DARK = Theme(True, "#1C1E22", "#25282D", "#E0E1E3", "#9AA0A9", "#383C43", "#353940", "#82AEF7")
CONTRAST_LIGHT = Theme(
    False, "#FFFFFF", "#FFFFFF", "#000000", "#000000", "#000000", "#D0D0D0", "#0030B0", True
)
CONTRAST_DARK = Theme(True, "#000000", "#000000", "#FFFFFF", "#FFFFFF", "#FFFFFF", "#404040", "#7FD4FF", True)

# The Outcome is the strongest. Headings and text outside the judgment stay plain paper.
_TINT: dict[Kind, float] = {Label.BACKGROUND: 0.13, Label.ANALYSIS: 0.085, Label.OUTCOME: 0.27}
_TINT |= dict.fromkeys(SIDES, 0.12)
_COLOURED_LIKE: dict[OpinionKind, Kind] = {
    OpinionKind.MAJORITY: Label.ANALYSIS,
    OpinionKind.DISSENTING: Part.DISSENT,
}
_FAMILIES = {
    "serif": (
        "Charter",
        "Iowan Old Style",
        "Cambria",
        "Georgia",
        "Noto Serif",
        "Liberation Serif",
        "DejaVu Serif",
    ),
    "sans": ("Helvetica Neue", "Segoe UI", "Noto Sans", "Liberation Sans", "DejaVu Sans"),
}
# Chinese, Japanese and Korean share characters but not their shapes, and Qt would go by the locale.
_SCRIPT_FAMILIES = {
    ("\u3041", "\u30fa"): ("Hiragino Mincho ProN", "Yu Mincho", "Noto Serif CJK JP", "Noto Sans CJK JP"),
    ("\uac00", "\ud7a3"): ("Apple SD Gothic Neo", "Malgun Gothic", "Noto Serif CJK KR", "Noto Sans CJK KR"),
    ("\u4e00", "\u9fff"): ("Songti SC", "SimSun", "Noto Serif CJK SC", "Noto Sans CJK SC"),
    ("\u0621", "\u064a"): ("Geeza Pro", "Noto Naskh Arabic", "Segoe UI"),
}
_TEXT_PIXELS = 16


@dataclass(frozen=True)
class Appearance:
    """The theme and the preferences, as the colours and fonts to draw with."""

    preferences: Preferences
    theme: Theme
    categories: tuple[Category, ...] = ()  # so that views repaint when a highlight's colour changes

    @classmethod
    def of(cls, preferences: Preferences, categories: tuple[Category, ...] = ()) -> "Appearance":
        hints = QGuiApplication.styleHints()
        dark = hints.colorScheme() == Qt.ColorScheme.Dark
        if preferences.theme == "contrast" or (preferences.theme == "system" and _system_wants_contrast()):
            return cls(preferences, CONTRAST_DARK if dark else CONTRAST_LIGHT, categories)
        dark = dark if preferences.theme == "system" else preferences.theme == "dark"
        return cls(preferences, DARK if dark else LIGHT, categories)

    def colour(self, kind: Kind) -> QColor:
        return self._colours[kind]

    @cached_property
    def _colours(self) -> dict[Kind, QColor]:
        kinds: tuple[Kind, ...] = (*Label, *Part, *OpinionKind)
        return {kind: self._chosen_colour(kind) for kind in kinds}

    def _chosen_colour(self, kind: Kind) -> QColor:
        """A part with no colour of its own follows its label."""
        chosen = self.preferences.colours
        if isinstance(kind, OpinionKind):
            like = _COLOURED_LIKE.get(kind)
            return QColor(chosen.get(kind, self._chosen_colour(like) if like else OPINION_COLOURS[kind]))
        label = label_of(kind)
        if isinstance(kind, Part) and PART_COLOURS[kind] != LABEL_COLOURS[label]:
            return QColor(chosen.get(kind, PART_COLOURS[kind]))
        return QColor(chosen.get(kind, chosen.get(label, LABEL_COLOURS[label])))

    def shown_as(self, kind: Kind) -> Kind:
        """Whose colour it has in the present view."""
        return kind if self.preferences.detailed else coarse(kind)

    def name_colour(self, kind: Kind) -> QColor:
        """The kind's colour, near enough to the ink to be read as small text."""
        share = 1.0 if self.theme.high_contrast else 0.3 if self.theme.dark else 0.5
        return mixed(self.colour(kind), QColor(self.theme.ink), share)

    def tint(self, kind: Kind, on_white: bool = False) -> QColor | None:
        """The colour under its words, if it has one."""
        strength = _TINT.get(coarse(kind))
        if strength is None or self.preferences.bands_only or self.theme.high_contrast:
            return None
        if self.theme.dark and not on_white:
            strength *= 0.8
        return faded(self.colour(kind), strength)

    def text_font(self, text: str = "") -> QFont:
        name = self.preferences.font
        letters = set(text[:3000])
        used = (f for (low, high), f in _SCRIPT_FAMILIES.items() if any(low <= c <= high for c in letters))
        script = next(used, ())
        families = (_installed(_FAMILIES.get(name, (name,))), _installed(script))
        font = QFont()
        font.setFamilies([family for family in families if family] or font.families())
        font.setPixelSize(round(_TEXT_PIXELS * self.preferences.zoom / 100))
        font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
        return font


def small_font(bold: bool = False, scale: float = 0.9) -> QFont:
    font = QGuiApplication.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


def faded(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def mixed(first: QColor, second: QColor, share: float) -> QColor:
    channels = ((first.red(), second.red()), (first.green(), second.green()), (first.blue(), second.blue()))
    red, green, blue = (round(a + (b - a) * share) for a, b in channels)
    return QColor(red, green, blue)


@cache
def _installed(families: tuple[str, ...]) -> str | None:
    return next(filter(QFontDatabase.hasFamily, families), None)


def _system_wants_contrast() -> bool:
    hints = QGuiApplication.styleHints()
    if not hasattr(hints, "accessibility"):  # before Qt 6.10
        return False
    return hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast
