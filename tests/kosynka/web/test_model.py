"""Random gestures under delays, resets, server errors, reloads and a second tab.

The model knows the deck. Each gesture must show at once what the rules make of it, and in the end
the server's log must be the gestures that were shown, but for those that the player was told of.
"""

import random
from collections import Counter
from itertools import groupby

import pytest
from playwright.sync_api import expect

from games.rules import ALL_CARDS, DRAW, Rules, deal, format_deck, legal_moves, play, visible
from tests.kosynka.web.relay import Fate
from tests.kosynka.web.tabs import faces_of

pytestmark = pytest.mark.browser

ROUNDS = 6
_TABLE = """piles => Object.fromEntries(piles.map(pile => [
    pile.dataset.pile, [...pile.querySelectorAll(".card")].map(card => card.dataset.card ?? null)
]))"""
_SUITS = {"C": "♣clubs", "D": "♦diamonds", "H": "♥hearts", "S": "♠spades"}


class Model:
    """A game after some actions: each is a `Move`, "undo" or "redo"."""

    def __init__(self, deck, rules, actions):
        self.rules, self.boards, self.undone = rules, [deal(deck)], []
        for action in actions:
            if action == "undo":
                self.undone.append(self.boards.pop())
            elif action == "redo":
                self.boards.append(self.undone.pop())
            else:
                self.boards.append(play(self.boards[-1], action, rules)[0])
                self.undone.clear()
        self.moves = legal_moves(self.boards[-1], rules)

    def check(self, table):
        """The table is this position, though a card that is new may not have turned up yet."""
        board = visible(self.boards[-1])
        backs = {f"t{at}": column["down"] for at, column in enumerate(board["tableau"], 1)}
        backs["stock"] = board["stock"]
        for pile, faces in faces_of(board).items():
            cards = [None] * backs.get(pile, 0) + faces
            shown = [card and true for card, true in zip(table[pile], cards, strict=True)]
            assert table[pile] == shown, pile


class Weather:
    def __init__(self, seed):
        self.chance, self.cut_off, self.is_calm = random.Random(seed), None, True
        self.fates, self.failures = Counter(), Counter()

    def __call__(self, request):
        if request.command == "POST" and request.headers["X-Tab"] == self.cut_off:
            return Fate.RESET_BEFORE
        fate = self.chance.choices(list(Fate), [14, 3, 1, 3, 1, 1, 1])[0]
        # A move that fails every time is given up on, which has a test of its own.
        if self.is_calm or self.failures[request.body] >= 2:
            return Fate.PASS
        self.failures[request.body] += fate in (Fate.FAIL_BEFORE, Fate.FAIL_AFTER)
        self.fates[fate] += 1
        return fate


def table_of(tab):
    return tab.page.locator("#table [data-pile]").evaluate_all(_TABLE)


def gesture(tab, model, chance):
    """Make one, legal or not. Returns the action that it should come to, if any."""
    table = table_of(tab)
    known = [pile for pile, cards in table.items() if cards[-1:] != [None]]
    seen = {card for pile in known for card in table[pile]}
    moves = [m for m in model.moves if str(m.card) in seen and m.target in known]
    kind = chance.choices(["move", "wrong", "draw", "undo", "redo"], [5, 2, 3, 2, 2])[0]
    if kind in ("undo", "redo"):
        tab.press("Control+z" if kind == "undo" else "Control+y")
        return kind if (model.boards[1:] if kind == "undo" else model.undone) else None
    columns = [pile for pile in known if pile[0] == "t" and table[pile]]
    if kind == "wrong":
        fixed = {table[pile][-1] for pile in columns} - {str(move.card) for move in model.moves}
        if fixed:
            tab.drag(chance.choice(sorted(fixed)), chance.choice(["fD", *columns]))
        return None
    if kind == "move" and moves:
        move = chance.choice(moves)
        tab.drag(str(move.card), move.target)
        return move
    tab.tap("stock")
    return next(move for move in model.moves if move.card is None)


def name_of(action):
    if isinstance(action, str) or action.card is None:
        return action if isinstance(action, str) else "draw"
    (rank, suit), target = str(action.card), action.target
    pile = f"Column {target[1]}" if target[0] == "t" else f"Foundation of {_SUITS[suit][1:]}"
    return f"{rank.replace('T', '10')}{_SUITS[suit][0]} → {pile}"


def names_of(actions):
    runs = [(name, len(list(run))) for name, run in groupby(map(name_of, actions))]
    return ", ".join(name + f" ×{count}" * (count > 1) for name, count in runs)


def logged(api, game):
    def name(entry):
        step = entry["step"]
        is_draw = "stock" in (step["from"], step["to"])
        move = str(DRAW) if is_draw else f"{step['cards'][0]}>{step['to']}"
        return move if entry["action"] == "move" else entry["action"]

    return [name(entry) for entry in api.get(f"games/{game['id']}/log/?limit=1000").ok()["results"]]


@pytest.mark.parametrize(("seed", "draw"), [(1, 1), (2, 3)])
def test_the_servers_line_is_what_the_player_saw_or_was_told(new_tab, open_tab, relay, seed, draw):
    chance, weather = random.Random(seed), Weather(seed)
    deck, rules, actions = chance.sample(ALL_CARDS, 52), Rules(draw=draw), []
    tabs = [new_tab()]
    tabs.append(open_tab(tabs[0].page.context))
    for number, tab in enumerate(tabs):
        tab.url, tab.failures_expected = relay.url, True
        tab.page.set_extra_http_headers({"X-Tab": str(number)})
        tab.deal(format_deck(deck), draw)
    api, game = tabs[0].api, tabs[0].game
    relay.fate_of, losses = weather, 0

    def act(tab, actions):
        action = gesture(tab, Model(deck, rules, actions), chance)
        actions += [action] if action else []
        Model(deck, rules, actions).check(table_of(tab))

    def catch_up(tab, actions):
        tab.set_hidden(False)
        expect(tab.page.locator("[data-waiting='0']")).to_be_visible()
        version = api.read(game)["version"]
        expect(tab.page.locator(f"[data-version='{version}']")).to_be_visible()
        tab.expect_moves(len(Model(deck, rules, actions).boards) - 1)

    for turn in range(ROUNDS):
        number = chance.randrange(2)
        tab, other = tabs[number], tabs[1 - number]
        weather.is_calm, dropped = False, []
        for _ in range(7):
            act(tab, actions)
            if chance.random() < 0.08:
                Model(deck, rules, actions).check(table_of(tab.visit()))
        if turn % 2:
            with relay.lock:
                weather.cut_off, weather.is_calm = str(number), True
            count = len(actions)
            while len(actions) < count + 2:
                act(tab, actions)
            Model(deck, rules, actions).check(table_of(tab.visit()))
            played = len(logged(api, game))
            actions, dropped = actions[:played], actions[played:]
            catch_up(other, actions)
            while len(actions) == played:
                act(other, actions)
            catch_up(other, actions)
            if actions[-1] == dropped[0]:  # both tabs made the same move
                actions, dropped = actions + dropped[1:], []
        weather.cut_off, weather.is_calm = None, True
        if dropped:
            expect(tab.message).to_contain_text(f"Not played: {names_of(dropped)}.")
            losses += 1
        catch_up(tab, actions)
        assert logged(api, game) == [str(action) for action in actions]
        if dropped:
            tab.visit()  # which clears the message
        catch_up(other, actions)
        assert not any("Not played" in each.message.inner_text() for each in tabs)
    assert losses
    assert len(weather.fates) > 4
