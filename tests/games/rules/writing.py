"""One deal in each format, written out by hand, and ways to write any other."""

import json

from games.rules import ALL_CARDS, deal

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
