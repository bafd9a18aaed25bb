import logging
import re

import pytest

from games.models import Game
from games.rules import parse_deck, visible
from kosynka.http.index import openapi_document
from tests.applications import LocalApplication
from tests.games.contests.playing import SOLVED, at, enter, guests, make, opening, win

pytestmark = pytest.mark.usefixtures("known")

CARD = re.compile(r"(?<![\w-])[A2-9TJQK][CDHS](?![\w-])")
ENDS_THE_ACCOUNT = ("/auth/", "/me/delete/", "/close/")


def every_answer(api, **ids):
    """Each route of the API, asked about these ids with an empty body."""
    for path, methods in openapi_document()["paths"].items():
        if any(part in path for part in ENDS_THE_ACCOUNT) or path.endswith(".png"):
            continue
        path = path.replace("contests/{id}", "contests/{contest}")
        path = re.sub(r"{(\w+)}", lambda name: ids.get(name[1], "wins"), path)
        for method in methods.keys() & ({"get", "post"} if ids["id"] in path else {"get"}):
            yield path, api.call(method.upper(), path).text


def test_no_route_shows_a_card_that_the_asker_has_not_turned_up(db, caplog):
    caplog.set_level(logging.DEBUG, "kosynka")
    key = LocalApplication()
    organiser, winner, quitter, looker = (key.acting_as(name) for name in "abcd")
    contest = make(organiser, hints=True)
    won = win(winner, enter(winner, contest))
    given_up = quitter.act(enter(quitter, contest), "abandon").ok()
    in_play = enter(looker, contest)
    shown = set(CARD.findall(str(visible(Game.objects.first().deal.opening))))
    assert len(shown) == 7

    for api, own in ((quitter, given_up), (looker, in_play), (organiser, None), (key, None)):
        for game in filter(None, (won, own)):
            ids = {"contest": contest["id"], "id": game["id"], "game_id": won["id"]}
            answers = dict(every_answer(api, **ids))
            assert len(answers) > 25
            if own:  # a safe collect may have turned some up
                shown |= set(CARD.findall(api.get(f"games/{own['id']}/log/").text))
            for path, text in answers.items():
                assert set(CARD.findall(text)) <= (shown if own else set()), path
                assert Game.objects.first().deal.deck[:16] not in text
    assert len(shown) < 15
    assert caplog.records
    assert not CARD.findall(" ".join(str(vars(record)) for record in caplog.records))


def test_the_cards_come_out_at_the_close(api):
    winner, quitter = guests(2)
    contest = make(api)
    won = win(winner, enter(winner, contest))
    left = quitter.play(enter(quitter, contest), opening(1, 2))
    replay = at(contest, f"games/{won['id']}/replay/")
    assert winner.read(won)["deal"]["deck"] is None
    for asker in (api, winner, quitter):
        asker.get(replay).problem(409, "contest_in_progress")
    for asker, game in ((winner, won), (quitter, left)):
        for action in ("analysis", "review"):
            asker.act(game, action).problem(409, "contest_in_progress")

    api.post(at(contest, "close/")).ok()
    assert parse_deck(quitter.read(left)["deal"]["deck"]) == parse_deck(SOLVED[0]["deck"])
    assert quitter.get(replay).ok() == winner.get(f"games/{won['id']}/replay/").ok()
    assert quitter.act(left, "analysis").ok()["verdict"] == "winnable"
    quitter.get(at(contest, f"games/{api.deal()['id']}/replay/")).problem(404, "not_found")
