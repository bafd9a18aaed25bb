from collections import defaultdict

from django.db import transaction

from games.contests.models import Contest
from games.contests.services.rulings import close_contest
from games.services.deletion import delete_games
from kosynka.players.models import Player


def delete_contest(contest: Contest) -> None:
    """With its rounds and the games on them. Call it outside any transaction."""
    close_contest(contest)
    game_ids = defaultdict(list)
    for player_id, game_id in contest.games.values_list("player", "id"):
        game_ids[player_id].append(game_id)
    for player in Player.everyone.filter(id__in=game_ids):
        delete_games(player, game_ids[player.pk])
    with transaction.atomic():
        contest.deals.delete()
        Contest.objects.filter(id=contest.id).delete()
