"""Decks stacked for what a test needs."""

RANKS, SUITS = "A23456789TJQK", "CDHS"
ALL = [rank + suit for rank in RANKS for suit in SUITS]


def stacked(*columns, stock=""):
    """Each column is given from its top card down. Cards not named fill the rest, kings first."""
    named = [text.split() for text in (*columns, stock)]
    rest = [card for card in ALL if not any(card in cards for cards in named)]
    sizes = [*range(1, 8), 24]
    *tableau, talon = [
        cards + [rest.pop() for _ in range(size - len(cards))]
        for cards, size in zip(named, sizes, strict=True)
    ]
    dealt = [tableau[column][-1 - row] for row in range(7) for column in range(row, 7)]
    return " ".join(dealt + talon)


# 7H fits on t2 and t3, 6S on 7H, 2D on 3C or after AD; nothing takes 9C.
OPENING = stacked("7H", "8S 4H", "8C", "6S 5D", "AD 2D", "3C", "9C", stock="AS 2S AH 5H 4S 4C")

# The columns' cards go up in the order of ALL, and leave only the stock.
SORTED = stacked(*[" ".join(ALL[n * (n - 1) // 2 : n * (n + 1) // 2]) for n in range(1, 8)])
SORTED_LINE = " ".join(f"{card}>f" for card in ALL[:27])

LONGEST_RUN = ["QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H", "AS"]
# With draw three: a run from king to ace on six backs in t7, and three cards in the waste.
LONGEST = stacked(
    *["JD", "QC", "KD", "TC", "7D", "AH", "KS"],
    stock=" ".join(card for at in range(0, 12, 3) for card in LONGEST_RUN[at : at + 3][::-1])
    + " TD QS 8C",
)
LONGEST_LINE = (
    " ".join(("draw " if at % 3 == 0 else "") + f"{c}>t7" for at, c in enumerate(LONGEST_RUN))
    + " draw"
)

# A deck that can be won with draw three, and a line that throws the win away and ends stuck.
SPOILT = (
    "8S 9C 5D JD TD 4D 5S 6H 7D 5H 2C QS 9D QH 4S JH 2D JC 3S AC 7C 2H 8D AD KC QD "
    "3C 3D 5C TC KD TS 2S 6S KS 8H 7H TH KH 4H AH 8C JS 7S QC AS 6D 6C 3H 9S 9H 4C"
)
SPOILT_LINE = (
    f"{'draw ' * 3} 7H>t1 draw draw JS>t3 draw AS>f {'draw ' * 7} AH>f {'draw ' * 7} TH>t3 "
    f"{'draw ' * 3} 9S>t3 8D>t3 AC>f {'draw ' * 4} 6S>t1 2S>f 3S>f 3D>t4 draw draw 7S>t3 6H>t3"
)
