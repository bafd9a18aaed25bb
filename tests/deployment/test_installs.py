"""The package as users install it. These reach the package index."""

import json
import re
import shutil
import sys
from urllib.parse import urljoin

import pytest

from tests.clients import PASSWORD, RemoteApi
from tests.data import rows
from tests.deployment.programs import output_of
from tests.servers import ROOT, Server, running_server

PACKAGES = ["config", "games", "kosynka", "stats"]
LINKED_FILE = re.compile(r"""["']([\w./-]+\.(?:js|css|svg))["']""")


def installed_in(venv):
    class Installed(Server):
        kosynka = [venv / "bin/kosynka"]

    return Installed


def serving(venv, **env):
    return running_server(kind=installed_in(venv), PYTHONPATH="", **env)


def pip(venv, *arguments):
    output_of(venv / "bin/pip", *arguments, "--quiet", cwd=venv)


def page_with_its_files(api, path, headers=None):
    """The text of a page and of all the scripts and styles that it leads to."""
    texts, waiting = {}, [path]
    while waiting:
        if (path := waiting.pop()) not in texts:
            reply = api.get(path, headers)
            assert reply.status == 200, path
            texts[path] = reply.text
            links = LINKED_FILE.findall(reply.text)
            waiting += [urljoin(path, link) for link in links if link.startswith(("/", "."))]
    return texts


def check_a_game_and_the_pages(server):
    api, row = RemoteApi(server.url).sign_in(), rows("solved")[0]
    game = api.reach(row)
    assert api.act(game, "hint").ok()["move"] in game["legal_moves"]
    assert api.play(game, row["solution"])["status"] == "won"
    assert api.get("me/stats/").ok()["total"]["won"] == 1

    russian = {"Accept-Language": "ru"}
    assert api.get("nowhere/", russian).problem(404, "not_found")["title"] == "Не найдено"
    admin = page_with_its_files(api, "/admin/login/", russian)
    assert "Войти" in admin["/admin/login/"]
    assert "/static/admin/css/base.css" in admin
    assert "Подсказка" in "".join(page_with_its_files(api, "/").values())


def check_everything_works(venv, server):
    (packages,) = venv.glob("lib/python*/site-packages")
    tracked = output_of("git", "ls-files", *PACKAGES, cwd=ROOT).split()
    assert [name for name in tracked if not (packages / name).exists()] == []

    check_a_game_and_the_pages(server)
    api, row = RemoteApi(server.url), rows("solved")[0]
    solved = server.run("solve", "--json", "--draw", str(row["draw"]), input=row["deck"])
    assert json.loads(solved.stdout)["verdict"] == "winnable"
    server.env["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    server.run("createsuperuser", "--noinput", "--username=admin", check=True)
    api.sign_in("login", {"username": "admin", "password": PASSWORD})


@pytest.fixture
def venv(tmp_path):
    """Hundreds of megabytes, so it does not stay behind as the rest of `tmp_path` does."""
    yield tmp_path / "venv"
    shutil.rmtree(tmp_path / "venv", ignore_errors=True)


def test_from_a_git_url_and_from_a_wheel(venv, tmp_path):
    """The first install takes the newest dependencies that pyproject.toml allows."""
    output_of(sys.executable, "-m", "venv", venv)
    pip(venv, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    for source in (f"git+{ROOT.as_uri()}", *tmp_path.glob("kosynka-*.whl")):
        pip(venv, "uninstall", "--yes", "kosynka")
        pip(venv, "install", source)
        with serving(venv, KOSYNKA_CACHE_DIR=str(venv / "cache")) as server:
            check_everything_works(venv, server)
