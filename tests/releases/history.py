"""Two days of play on the released server, which leave some of everything in its database.

Only this file and portal.py reach below the API, into released code, which never changes.
"""

from datetime import UTC, datetime, timedelta

from tests.clients import PASSWORD, RemoteApi
from tests.data import rows
from tests.releases.panel import Browser

FIRST_DAY = datetime(2026, 11, 30, 10, 0, 0, 123456, tzinfo=UTC)  # the month's last
WINNABLE = {
    draw: [row for row in rows("solved") if (row["draw"], row["verdict"]) == (draw, "winnable")]
    for draw in (1, 3)
}
DAILY = {draw: WINNABLE[draw][0] for draw in (1, 3)}
PACKED = {draw: row["deck"].replace(" ", "") for draw, row in DAILY.items()}

OPERATORS_AND_DAILY_DEALS = f"""
from django.contrib.auth.models import Group, Permission
from games.models import Deal
from kosynka.players.models import Player
def named(*names):
    return Permission.objects.filter(codename__in=names)
Player.objects.create_superuser("chief", {PASSWORD!r})
group = Group.objects.create(name="Судьи")
group.permissions.set(named("view_game", "change_game"))
judge = Player.objects.create_user("judge", {PASSWORD!r}, is_staff=True)
judge.groups.add(group)
judge.user_permissions.set(named("view_standing"))
for date in ("2026-11-30", "2026-12-01"):
    for draw, deck in {PACKED}.items():
        Deal.objects.create(kind="daily", date=date, draw=draw, deck=deck)
"""
AS_IF_SHUFFLED = """
from games.models import Deal, Game
Deal.objects.filter(kind="custom").update(kind="random")
Game.objects.filter(kind="custom").update(kind="random", forfeit="")
"""


class Clock:
    def __init__(self, file):
        self.file, self.now = file, FIRST_DAY
        self.advance()

    def advance(self, **time):
        self.now += timedelta(**time)
        self.file.write_text(self.now.isoformat())


def in_two(line, first):
    words = line.split()
    return " ".join(words[:first]), " ".join(words[first:])


class History:
    """`players` are clients by name, and `games` what each was last dealt."""

    def __init__(self, server, clock):
        self.server, self.clock = server, clock
        self.shell(OPERATORS_AND_DAILY_DEALS)
        names = ["hasty", "cheat", "banned", "undoing", "hinted", "analysed", "untouched"]
        self.players = {name: RemoteApi(server.url).sign_in() for name in names}
        self.players["masha"] = RemoteApi(server.url).register("Маша")
        self.rows = {name: WINNABLE[1][1 + at] for at, name in enumerate(self.players)}
        self.rows["undoing"] = WINNABLE[3][1]
        self.games = {
            name: api.deal(deck=self.rows[name]["deck"], draw=self.rows[name]["draw"])
            for name, api in self.players.items()
        }
        self.shell(AS_IF_SHUFFLED)
        self._first_day()
        clock.advance(days=1)
        self._second_day()
        self._rulings()

    def _first_day(self):
        for name in ("masha", "cheat", "banned"):
            self.win(self.players[name], self.games[name], self.rows[name])
        self.players["hasty"].play(self.games["hasty"], self.rows["hasty"]["solution"])
        self.win(self.players["masha"], self.players["masha"].deal(kind="daily", draw=3), DAILY[3])
        self.late_daily = self.players["hasty"].deal(kind="daily", draw=3)
        self.players["hasty"].play(self.late_daily, in_two(DAILY[3]["solution"], 5)[0])

    def _second_day(self):
        masha, cheat = self.players["masha"], self.players["cheat"]
        self.win(cheat, cheat.deal(kind="daily"), DAILY[1])
        cheat.act(cheat.play(cheat.deal(kind="daily"), "draw"), "abandon").ok()
        cheat.play(cheat.deal(difficulty="easy"), "draw")
        self.win(cheat, cheat.deal(deck=DAILY[1]["deck"]), DAILY[1])
        self.daily = masha.play(masha.deal(kind="daily"), in_two(DAILY[1]["solution"], 20)[0])

        undoing, game = self.players["undoing"], self.games["undoing"]
        undoing.play(game, in_two(self.rows["undoing"]["solution"], 60)[0])
        undoing.act(game, "undo", {"to_move": 40}).ok()
        undoing.act(game, "redo").ok()
        self.clock.advance(seconds=70)
        undoing.act(game, "pause").ok()

        hinted, game = self.players["hinted"], self.games["hinted"]
        while (hint := hinted.act(game, "hint").ok())["reason"] != "draw":
            hinted.act(game, "move", hint["move"]).ok()

        analysed, game = self.players["analysed"], self.games["analysed"]
        analysed.act(analysed.play(game, "draw"), "analysis").ok()
        self.clock.advance(seconds=30)

    def _rulings(self):
        self.operators = {
            name: Browser(self.server.url).log_in(name) for name in ("chief", "judge")
        }
        banned = self.players["banned"].player["id"]
        self.operators["chief"].submit(f"players/player/{banned}/rule/ban/")
        self.operators["judge"].submit(f"games/game/{self.games['cheat']['id']}/rule/disqualify/")

    def win(self, api, game, row):
        for part in in_two(row["solution"], 1):
            self.clock.advance(minutes=2)
            game = api.play(game, part)
        assert game["status"] == "won"

    def shell(self, code):
        done = self.server.run("shell", "--no-imports", "-c", code)
        assert done.returncode == 0, done.stderr
