"""Examples for the OpenAPI document."""

from typing import Any

from drf_spectacular.utils import OpenApiExample


def _requests(bodies: dict[str, Any]) -> list[OpenApiExample]:
    return [OpenApiExample(name, body, request_only=True) for name, body in bodies.items()]


DECK = (
    "5D 8H 3C KC 5C AS JS QS 8S AH TH 3D 6S KD JC 9C 9D 3H 4D 2S 5S 2H KH 2D 7H 7C "
    "JH 8C 5H JD 4S AC 6H TS QD KS AD 9H 6C 7S 8D 4C 4H TC 6D 9S 7D 3S 2C QH TD QC"
)
DEALS = _requests(
    {
        "Random": {"draw": 3},
        "Winnable": {"difficulty": "easy"},
        "Vegas": {"draw": 3, "scoring": "vegas"},
        "Rated": {"rated": True},
        "Daily": {"kind": "daily"},
        "Your own deck": {"deck": DECK},
    }
)
MOVES = _requests(
    {
        "Draw": {"from": "stock"},
        "Tap a card": {"card": "7H"},
        "Drag, only at this version": {"card": "7H", "to": "t4", "version": 7},
        "From pile to pile": {"from": "t2", "to": "t4"},
        "Typed in a chat": {"text": "7h 4"},
    }
)
LINES = _requests({"Draw twice": {"moves": [{"from": "stock"}, {"from": "stock"}]}})
UNDOS = _requests({"One move": {}, "Restart the deal": {"to_move": 0}})
COLLECTS = _requests({"Finish the game": {}, "Safe cards only": {"mode": "safe"}})
PLAIN = _requests({"Whatever the version": {}, "Only at this version": {"version": 7}})

GAME = OpenApiExample(
    "After the first draw",
    {
        "id": "0b9f6c1e-5a53-4c0e-9d55-3f1f0a8a2b77",
        "version": 1,
        "status": "active",
        "draw": 3,
        "passes": None,
        "turn_overs_left": None,
        "scoring": "none",
        "score": None,
        "contest": None,
        "deal": {
            "kind": "random",
            "date": None,
            "ends_at": None,
            "difficulty": None,
            "deck": None,
            "number": None,
        },
        "moves": 1,
        "undos": 0,
        "hints": 0,
        "clock": {"elapsed_ms": 0, "running": True, "plausible": True, "pauses": 0},
        "ranked": True,
        "unranked_reason": None,
        "unranked_detail": None,
        "rated": False,
        "luck": None,
        "created_at": "2026-12-24T10:00:00.000Z",
        "started_at": "2026-12-24T10:00:03.000Z",
        "ended_at": None,
        "board": {
            "stock": 21,
            "waste": ["5H", "JD", "4S"],
            "foundations": {"C": [], "D": [], "H": [], "S": []},
            "tableau": [
                {"down": down, "up": [card]}
                for down, card in enumerate(["5D", "QS", "KD", "4D", "KH", "7C", "8C"])
            ],
        },
        "legal_moves": [
            {"from": "waste", "card": "4S", "to": "t1"},
            {"from": "t2", "card": "QS", "to": "t3"},
            {"from": "t2", "card": "QS", "to": "t5"},
            {"from": "stock", "card": None, "to": "waste"},
        ],
        "can": {"undo": True, "redo": False, "collect": False, "hint": True},
        "steps": [
            {
                "from": "stock",
                "to": "waste",
                "cards": ["5H", "JD", "4S"],
                "turned_up": None,
                "turned_down": None,
            }
        ],
        "repeated": False,
    },
)
ANALYSIS = OpenApiExample(
    "Lost, but winnable before that draw",
    {"verdict": "lost", "solution": None, "last_winnable": 0, "board": GAME.value["board"]},
)
HINT = OpenApiExample(
    "A move that turns a card up",
    {
        "move": {"from": "t2", "card": "QS", "to": "t3"},
        "reason": "turn_up",
        "message": "Move Q♠ to column 3 to turn up the card beneath it.",
        "text": "Q♠ to 3",
        "stuck": False,
        "hints": 1,
        "repeated": False,
    },
)
