"""A full contest, written straight into the database. contests.py runs this on its server's."""

from random import Random

from django.db import connection, transaction
from django.utils import timezone

from games.contests.models import Contest, Entrant
from games.models import Game, Status
from games.services.dealing import fresh_game
from kosynka.players.models import Player


@transaction.atomic
def fill(contest_id: str, entrants: int) -> None:
    """Each new entrant has every round, with made-up figures and no log."""
    contest, chance, now = Contest.objects.get(id=contest_id), Random(0), timezone.now()
    players = [Player(username=f"entrant{number}") for number in range(entrants)]
    for player in players:
        player.derive_names()
    Player.objects.bulk_create(players)
    Entrant.objects.bulk_create(Entrant(contest=contest, player=player) for player in players)
    games = [
        fresh_game(player, deal, f"round{deal.pk}", now)
        for deal in contest.deals
        for player in players
    ]
    for game in games:
        game.status, game.cards_up = chance.choice(Status.values), chance.randrange(53)
        game.elapsed_ms, game.moves = chance.randrange(60_000, 600_000), chance.randrange(100, 200)
    Game.objects.bulk_create(games, batch_size=500)
    contest.entrant_count += entrants
    contest.save()
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
