import re

from games.models import Deal, Game
from games.rules import parse_deck
from games.rules.cards import pack
from tests.operators import Operator, cards_on, external, page_of
from tests.stats.results import SOLVED, give_up, judge, newcomer, player_of

PLAYERS = "/admin/foresight/"


def test_players_are_listed_by_their_odds_and_nothing_happens_to_them(root, monkeypatch):
    monkeypatch.setattr("stats.admin.foresight.PAGE", 2)
    assert "No game has been judged yet" in root.open(PLAYERS).text
    seer, ivan, honest, _unjudged = newcomer("seer"), external("<Иван>"), *map(newcomer, "ab")
    for player, evidence in ((honest, 1), (seer, 6e12), (ivan, 50_000)):
        judge(give_up(player), evidence=evidence)
    page = root.open(PLAYERS)
    assert list(page.context["page"]) == [seer, ivan]
    assert re.findall('"flag">(.*?)</span>', page.text) == ["10<sup>12</sup>", "25,000"]
    assert "&lt;Иван&gt;" in page.text
    assert list(root.open(PLAYERS, {"page": 2}).context["page"]) == [honest]
    assert list(root.open(PLAYERS, {"world": ivan.application_id}).context["page"]) == [ivan]
    assert f"{PLAYERS}{seer.id}/" in root.open(page_of(seer)).text
    assert Operator("clerk", "view_player").get(PLAYERS).status_code == 403


def test_a_secret_deals_turn_ups_need_the_permission_that_its_cards_do(api, clock):
    deck = pack(parse_deck(SOLVED["deck"]))
    Deal.objects.create(kind="daily", date=clock.now.date(), draw=1, deck=deck)
    dealt = api.play(api.deal(kind="daily"), " ".join(SOLVED["solution"].split()[:40]))
    game = Game.objects.get()
    moderator = Operator("moderator", "view_game")
    games = f"{PLAYERS}{player_of(api).id}/"
    turn_ups = f"{games}{game.id}/"
    assert "Not judged yet" in moderator.open(games).text
    assert moderator.get(turn_ups).status_code == 404
    api.act(dealt, "abandon").ok()
    assert games in moderator.open(PLAYERS).text
    assert turn_ups in moderator.open(games).text
    hidden = moderator.open(turn_ups)
    assert not cards_on(hidden)
    assert "still secret" in hidden.text
    shown = cards_on(Operator("referee", "view_game", "watch_daily").open(turn_ups))
    assert len(shown) == 21 - sum(len(column.down) for column in game.board.tableau) > 0
    clock.advance(days=1)
    assert cards_on(moderator.open(turn_ups)) == shown
    assert moderator.get(f"{PLAYERS}{moderator.player.id}/{game.id}/").status_code == 404
