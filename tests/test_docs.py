"""The manual's links lead somewhere, and the README lists every page."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

ROOT = Path(__file__).resolve().parents[1]
MANUAL = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL, *sorted(ROOT.glob("models/**/*.md"))]


@cache
def tokens(page):
    """Headings get the ids that GitHub gives them."""
    parser = MarkdownIt().enable("table").use(anchors_plugin, max_level=6)
    blocks = parser.parse(page.read_text("utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def relative_links(page):
    """Each as written, with the file and the anchor that it names."""
    for token in tokens(page):
        if link := token.attrGet("href") or token.attrGet("src"):
            parts = urlsplit(link)
            if not parts.scheme:
                target = (page.parent / unquote(parts.path)).resolve() if parts.path else page
                yield link, target, unquote(parts.fragment)


def resolves(target, anchor):
    if anchor and target.suffix == ".md" and target.exists():
        return any(token.attrGet("id") == anchor for token in tokens(target))
    return target.exists()


def broken_links(page):
    return [link for link, target, anchor in relative_links(page) if not resolves(target, anchor)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_and_images_resolve(page):
    assert broken_links(page) == []


def test_a_missing_page_image_or_anchor_is_noticed(tmp_path):
    (tmp_path / "b.md").write_text("# The `b` page, in brief\n")
    (page := tmp_path / "a.md").write_text(
        "## Here\n\n[ok](#here) [ok](b.md#the-b-page-in-brief) [ok](https://example.org/x) `[code](x.md)`\n\n"
        "| [page](c.md) | ![image](c.png) |\n|---|---|\n| [anchor](b.md#here) | [anchor](#there) |\n"
    )
    assert broken_links(page) == ["c.md", "c.png", "b.md#here", "#there"]


def test_the_readme_lists_every_page():
    listed = {target for _, target, _ in relative_links(ROOT / "README.md")}
    assert MANUAL
    assert [page for page in MANUAL if page not in listed] == []


def test_pages_named_in_code_exist():
    folders = ("lexreader", "build", "benchmarks", "tests")
    sources = [path.read_text("utf-8") for folder in folders for path in (ROOT / folder).rglob("*.py")]
    named = {name for source in sources for name in re.findall(r"\bdocs/[\w/-]+\.md", source)}
    assert [name for name in named if not (ROOT / name).exists()] == []
