"""Seeded random play through the API, checked against what an honest player could know."""

import random
import re

import pytest

from games.models import Game
from games.rules import ALL_CARDS, Pile, format_deck
from tests.data import shuffled

CARD = re.compile(r"(?<![\w-])(10|[A2-9TJQK])([CDHS♣♦♥♠])(?![\w-])")
PLAIN = str.maketrans("♣♦♥♠", "CDHS")
PILES = [pile.value for pile in Pile if pile is not Pile.OWN_FOUNDATION]


def named(text):
    return {rank.replace("10", "T") + suit.translate(PLAIN) for rank, suit in CARD.findall(text)}


def showing():
    board = Game.objects.get().board
    return {str(card) for pile in Pile for card in board.face_up(pile)}


@pytest.fixture(params=range(4))
def chance(request):
    return random.Random(request.param)


@pytest.fixture
def game(api, chance, monkeypatch):
    monkeypatch.setattr("secrets.SystemRandom", lambda: chance)
    return api.deal(draw=chance.choice([1, 3]))


def test_no_response_names_a_card_not_yet_seen(api, game, chance):
    seen = showing()
    path = f"games/{game['id']}/"
    assert named(str(game)) == seen
    for _ in range(25):
        guess = {"card": str(chance.choice(ALL_CARDS)), "to": chance.choice(PILES)}
        hint = api.act(game, "hint")
        assert named(hint.text) <= seen
        for action, body in [
            ("move", hint.json["move"] or {"from": "stock"}),
            ("move", guess),
            chance.choice([("undo", {}), ("redo", {}), ("pause", {}), ("abandon", {"version": 0})]),
        ]:
            reply = api.act(game, action, body)
            seen |= showing()
            assert named(reply.text + str(reply.headers)) <= seen
    for route in (path, path + "log/?limit=1000", path + "replay/", "games/", "me/export/"):
        assert named(api.get(route).text) <= seen
    assert len(seen) < len(ALL_CARDS)


def test_legal_moves_is_what_move_accepts_and_undo_restores_it(api, game, chance):
    for _ in range(10):
        board, legal = game["board"], game["legal_moves"]
        for move in legal:
            assert api.act(game, "move", move).ok()["board"] != board
            assert api.act(game, "undo").ok()["board"] == board
        for move in chance.choices(legal, k=6):
            other = move | {chance.choice(["from", "to"]): chance.choice(PILES)}
            if other not in legal and other["card"]:
                api.act(game, "move", other).problem(422, "illegal_move")
        game = api.act(game, "move", chance.choice(legal)).ok()


def test_undo_and_redo_behave_as_two_stacks(api, game, chance):
    line, undone = [game["board"]], []
    for _ in range(80):
        choice = chance.random()
        if choice < 0.25 and len(line) > 1:
            count = min(chance.choice([1, 1, 4]), len(line) - 1)
            undone += [line.pop() for _ in range(count)]
            game = api.act(game, "undo", {"to_move": len(line) - 1}).ok()
        elif choice < 0.6 and undone:
            line.append(undone.pop())
            game = api.act(game, "redo").ok()
        else:
            game = api.act(game, "move", chance.choice(game["legal_moves"])).ok()
            line, undone = [*line, game["board"]], []
        assert (game["board"], game["moves"], game["can"]["redo"]) == (
            line[-1],
            len(line) - 1,
            bool(undone),
        )


@pytest.mark.parametrize("draw", [1, 3])
def test_hints_do_not_depend_on_face_down_cards(api, draw):
    deck = list(shuffled(draw))
    face_down = [at for at in range(28) if at not in (0, 7, 13, 18, 22, 25, 27)]
    stories = []
    for seed in range(3):
        cards = random.Random(seed).sample([deck[at] for at in face_down], len(face_down))
        for at, card in zip(face_down, cards, strict=True):
            deck[at] = card
        game, story = api.deal(deck=format_deck(deck), draw=draw), []
        while not any(step["turned_up"] for step in game["steps"]):
            story.append(api.act(game, "hint").ok())
            game = api.act(game, "move", story[-1]["move"]).ok()
        stories.append(story)
    assert stories[0] == stories[1] == stories[2]
