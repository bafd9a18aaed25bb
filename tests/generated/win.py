"""Wins a game through what openapi-python-client makes, with no cast."""

import sys

from kosynka_client import AuthenticatedClient, Client, models
from kosynka_client.api.auth import create_guest
from kosynka_client.api.games import analyse, deal, get_board_picture, move, moves
from kosynka_client.api.statistics import get_my_stats
from kosynka_client.types import File

guest = create_guest.sync(client=Client(sys.argv[1]))
assert isinstance(guest, models.SignedIn)
api = AuthenticatedClient(sys.argv[1], token=guest.token)

game = deal.sync(client=api, body=models.DealRequest(kind=models.DealKind.WINNABLE))
assert isinstance(game, models.Game)
assert isinstance(get_board_picture.sync(game.id, client=api), File)

refused = move.sync(game.id, client=api, body=models.MoveRequest(from_="waste"))
assert isinstance(refused, models.IllegalMoveProblem)
print(refused.reason)

analysis = analyse.sync(game.id, client=api)
assert isinstance(analysis, models.Analysis) and analysis.solution
solution = [models.Gesture.from_dict(step.to_dict()) for step in analysis.solution]
won = moves.sync(game.id, client=api, body=models.MovesRequest(moves=solution))
assert isinstance(won, models.Game)
print(won.status, won.board.foundations["D"][-1])

statistics = get_my_stats.sync(client=api)
assert isinstance(statistics, models.Statistics)
print(statistics.total.won)
