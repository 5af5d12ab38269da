"""python build/lowest_versions.py: pip constraints that hold each dependency at its declared lower bound."""

import re
import tomllib
from pathlib import Path


def constraints(pyproject: str) -> list[str]:
    """A dependency without a lower bound is an error, since nothing would say what it needs."""
    found = []
    for requirement in tomllib.loads(pyproject)["project"]["dependencies"]:
        if not (bound := re.match(r"([\w.-]+)\s*>=\s*([\w.]+)", requirement)):
            raise SystemExit(f"{requirement} has no lower bound.")
        found.append(f"{bound[1]}=={bound[2]}")
    return found


if __name__ == "__main__":
    print(*constraints((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8")), sep="\n")
