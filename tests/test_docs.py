"""What the README and the guides show is run as it is written."""

import doctest
import json
import re
import subprocess
import sys

import pytest

from tests.deployment.manual import follow
from tests.deployment.programs import program
from tests.servers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_readmes_calls_play_a_game(server):
    program("curl")
    blocks = re.findall(r"^```sh\n(.*?)^```", PAGES[0].read_text(), flags=re.M | re.S)
    (calls,) = [block for block in blocks if "curl" in block]
    printed = follow(calls.replace("http://127.0.0.1:8000", server.url))
    drawn, hint, undone, abandoned, statistics = map(json.loads, printed.splitlines())
    assert len(drawn["board"]["waste"]) == 1
    assert hint["move"] in drawn["legal_moves"]
    assert undone["board"]["waste"] == []
    assert abandoned["status"] == "abandoned"
    assert statistics["total"]["unfinished"] == 1


@pytest.mark.parametrize("draw", ["1", "3"])
def test_the_example_plays_to_the_end_on_the_standard_library_alone(server, draw):
    command = [sys.executable, "-S", ROOT / "examples/play_by_hints.py", server.url, draw]
    *_, ending, total = subprocess.check_output(command, text=True).splitlines()
    status, moves = re.match(r"(won|abandoned) after (\d+) moves", ending).groups()
    assert json.loads(total)["played"] == (moves != "0")  # a rare deal has no useful move at all
    assert json.loads(total)["won"] == (status == "won")


@pytest.mark.databaseless
def test_the_session_in_the_rules_holds():
    result = doctest.testfile(str(ROOT / "docs/rules.md"), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


@pytest.mark.databaseless
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text().lower(), flags=re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
