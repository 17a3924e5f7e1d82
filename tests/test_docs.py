import doctest
import re
from pathlib import Path

import pytest

import petteia

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in p.read_text()], ids=lambda p: p.name)
def test_examples_run(page):
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_the_example_record_loads():
    text = re.search(r"```json\n(.*?)```", (ROOT / "docs/formats.md").read_text(), re.DOTALL)[1]
    assert petteia.load(text).view(0).question.kind == "destination"


def test_links_between_pages_lead_somewhere():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\(([^):#]+)[)#]", page.read_text())
    ]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_no_hint_tells_people_to_install_petteia_by_name():
    """We publish no package of that name, so it could fetch somebody else's code."""
    sources = {
        path: path.read_text("utf-8") for path in Path(petteia.__file__).parent.rglob("*.py")
    }
    assert any("pip install" in text for text in sources.values())
    assert [path for path, text in sources.items() if re.search("install .?petteia", text)] == []
