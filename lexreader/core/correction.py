"""What a user says about a stretch of text."""

from dataclasses import dataclass

from lexreader.core.labels import Label, Part


@dataclass(frozen=True)
class Correction:
    """A decision's corrections never overlap."""

    start: int
    end: int
    label: Label
    part: Part | None = None  # None leaves the choice among the label's parts to the model
    starts_here: bool = False  # the text before is something else, and the run goes on from here

    @property
    def parts(self) -> tuple[Part, ...]:
        return (self.part,) if self.part else self.label.parts
