"""How a long job reports, and how it is stopped."""

from collections.abc import Callable

# Called with (what is being done, steps done, steps in all). It raises Cancelled to stop the job.
Progress = Callable[[str, int, int], None]


def silent(activity: str, done: int, total: int) -> None:
    """The progress callback for callers that neither watch nor cancel."""
