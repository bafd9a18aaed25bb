"""One deal in each format, written out by hand, and ways to write any other."""

import json

from games.rules import ALL_CARDS, deal, format_position
from games.rules.piles import FOUNDATIONS
from tests.data import position, rows

# The cards in order: AC to KC, then diamonds, hearts and spades.
PYSOL = """\
Talon: 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS
AC
<2C> 8C
<3C> <9C> AD
<4C> <TC> <2D> 6D
<5C> <JC> <3D> <7D> TD
<6C> <QC> <4D> <8D> <JD> KD
<7C> <KC> <5D> <9D> <QD> <AH> 2H
"""
SOLVITAIRE = """\
{
  "tableau piles": [
    ["AC"],
    ["2c", "8C"],
    ["3c", "9c", "AD"],
    ["4c", "10c", "2d", "6D"],
    ["5c", "Jc", "3d", "7d", "10D"],
    ["6c", "Qc", "4d", "8d", "Jd", "KD"],
    ["7c", "Kc", "5d", "9d", "Qd", "Ah", "2H"]
  ],
  "stock": [
    "KS", "QS", "JS", "10S", "9S", "8S", "7S", "6S", "5S", "4S", "3S", "2S",
    "AS", "KH", "QH", "JH", "10H", "9H", "8H", "7H", "6H", "5H", "4H", "3H"
  ]
}
"""
DIGITS = (
    "011021031041051061071081091101111121131012022032042052062072082092102112122132"
    "013023033043053063073083093103113123133014024034044054064074084094104114124134"
)


def as_digits(deck):
    return "".join(DIGITS[3 * ALL_CARDS.index(card) :][:3] for card in deck)


def as_pysol(deck):
    columns = [[*(f"<{card}>" for card in down), *up] for down, up in deal(deck).tableau]
    return "\n".join(" ".join(map(str, line)) for line in [["Talon:", *deck[28:]], *columns])


def as_solvitaire(deck, indent=None):
    board = deal(deck)
    piles = [[*(str(card).capitalize() for card in down), str(up[0])] for down, up in board.tableau]
    return json.dumps({"tableau piles": piles, "stock": list(map(str, board.stock))}, indent=indent)


def _spaced(cards):
    return " ".join(map(str, cards))


def _tops(board):
    return [pile[-1] for suit in FOUNDATIONS if (pile := board.face_up(suit))]


def talon_board(board):
    tops = " ".join(f"{suit}-{n}" for suit, n in zip("CDHS", board.foundations, strict=True))
    columns = [_spaced([":", *(f"<{card}>" for card in down), *up]) for down, up in board.tableau]
    talon = f"Talon: {_spaced(board.waste[::-1])} ==> {_spaced(board.stock[::-1])} <=="
    return "\n".join([f"Foundations: {tops}", talon, *columns])


def json_piles(board, is_flat=False):
    piles = [[*(str(card).lower() for card in down), *map(str, up)] for down, up in board.tableau]
    foundations = [list(map(str, board.face_up(pile))) for pile in FOUNDATIONS]
    played = (
        {"foundation": [card for pile in foundations for card in pile]}
        if is_flat
        else {"foundations": foundations}
    )
    talon = {name: list(map(str, getattr(board, name))) for name in ("stock", "waste")}
    return json.dumps({"tableau piles": piles, **talon, **played}, indent=None if is_flat else 1)


def labelled_piles(board):
    def packed(cards):
        return "".join(map(str, cards)).translate(str.maketrans("CDHS", "♣♦♥♠"))

    piles = {
        "Stock": packed(board.stock),
        "Waste": f"{packed(board.waste[:-1])}|{packed(board.waste[-1:])}",
        **{f"Foundation{at}": packed([card]) for at, card in enumerate(_tops(board)[::-1], 1)},
        **{
            f"Tableau{at}": f"{packed(d)}|{packed(u)}" for at, (d, u) in enumerate(board.tableau, 1)
        },
        "DrawCount": "3",
    }
    return "\n".join(f"{label}: {cards}" for label, cards in piles.items() if cards.strip("|"))


def numbered_piles(board):
    columns = [
        _spaced(up[::-1]) + " " + "".join(f"-{card}" for card in down[::-1])
        for down, up in board.tableau
    ]
    rest = [_spaced(pile[::-1]) for pile in (board.stock, *map(board.face_up, FOUNDATIONS))]
    lines = [
        f"{at:2}: {pile}" for at, pile in enumerate([_spaced(board.waste[::-1]), *columns, *rest])
    ]
    return "\n".join([*lines, "Minimum Moves Needed: 102"])


def unlabelled_piles(board):
    return "\n".join(
        [*(_spaced(down + up) for down, up in board.tableau), _spaced(board.stock[::-1])]
    )


def ksolve_board(board):
    piles = [board.stock[::-1], *((down + up)[::-1] for down, up in board.tableau)]
    return "naloT: " + "\n".join(
        _spaced(str(card)[::-1].lower() for card in pile) for pile in piles
    )


POSITION_WRITERS = [
    talon_board,
    lambda board: talon_board(board).replace("\n", " "),
    format_position,
    json_piles,
    lambda board: json_piles(board, is_flat=True),
    labelled_piles,
    lambda board: labelled_piles(board).replace("\n", " "),
    numbered_piles,
]
# These cannot show a game in progress.
DEAL_WRITERS = [unlabelled_piles, ksolve_board]


def positions(count):
    """Boards from all stages of won games, the deal and the win included."""
    for number, row in enumerate(rows("solved")[:: 200 // count]):
        if row.get("solution"):
            line = row["solution"].split()
            yield position(row | {"line": " ".join(line[: len(line) * (number % 9) // 8])})[0]
