"""Comparing the live statistics with a naive recount, and with a rebuild."""

from io import StringIO
from itertools import product

from django.core.management import call_command

from kosynka.players.models import Player
from stats.api.statistics import statistics_json
from stats.leaderboards import Leaderboard, Period
from stats.metrics import NO_PLACE, Metric
from stats.models import DayCount, Standing, Tally, Totals
from stats.ranking import Ranking
from tests.stats import naive


def rebuild():
    output = StringIO()
    call_command("rebuild_stats", stdout=output)
    return output.getvalue()


def plain(rows):
    return [(row.rank, row.player.id, row.value, row.achieved_at) for row in rows]


def check_against_a_naive_recount():
    games, players = naive.ended_games(), list(Player.objects.all())
    for player in players:
        live = statistics_json(player)
        del live["player"]
        assert live == naive.statistics(games, player)
    days = {day for game in games for day in (naive.day_of(game), game.deal.date) if day}
    modes = {(game.draw, game.passes, game.player.application_id) for game in games}
    choices = [
        (metric, draw, period, day, clean, passes, world)
        for draw, passes, world in modes
        for metric, period, day, clean in product(Metric, Period, days, (False, True))
    ]
    rows = 0
    for board, choice in {Leaderboard.of(*choice): choice for choice in choices}.items():
        expected = naive.leaderboard(games, *choice)
        rows += len(expected)
        if expected:
            ranking = Ranking(board)
            page = ranking.page(limit=2)
            assert page.total == len(expected)
            rest = ranking.page(1000, page.next).rows if page.next else []
            assert plain(page.rows + rest) == expected
    assert (
        Standing.objects.exclude(score=NO_PLACE).count() == rows
    )  # so the boards expected to be empty are
    assert set(DayCount.objects.values_list(*naive.DAY_FIELDS)) == naive.day_counts(games)


def check_against_a_rebuild():
    live = naive.stored()
    assert rebuild().count(" 0 corrected") == 3
    for model in (Totals, Standing, Tally, DayCount):
        model.objects.all().delete()
    rebuild()
    assert naive.stored() == live
