"""`kill -9` of the whole server in mid-play, on the suite's kind of database."""

from tests.deployment.programs import wait_until
from tests.faults.crowd import Crowd, check_games_verify
from tests.servers import running_server


def test_every_acknowledged_move_survives():
    with running_server() as server:
        crowd = Crowd(server.url)
        for _ in range(2):
            with crowd.playing():
                crowd.wait_for_moves(15)
                for one in crowd.players:
                    one.broken_connections = 0
                server.kill()
                wait_until(lambda: all(one.broken_connections for one in crowd.players))
            server.start()
            crowd.check_nothing_is_lost()
        with crowd.playing():
            crowd.wait_for_moves(3)
        assert crowd.refusals == []
        check_games_verify(server)
