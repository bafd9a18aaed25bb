"""40 players go on playing through nginx while the last release is upgraded to today's code."""

from tests.cluster.compose_upgrade import released_stack, upgrade
from tests.cluster.players import Players
from tests.faults.crowd import check_games_verify, check_nothing_to_rebuild
from tests.servers import KOSYNKA


def test_no_request_fails_and_nothing_is_left_to_correct():
    with released_stack() as stack:
        with Players([stack.nginx.url]).playing() as players:
            upgrade(stack)
        assert players.failures == []
        running = [copy for copy in stack.copies if copy.process.poll() is None]
        assert [copy.kosynka for copy in running] == [KOSYNKA, KOSYNKA]
        assert "[emerg]" not in stack.nginx.output
        assert list((stack.nginx.folder / "local").iterdir()) == []
        check_games_verify(running[0])
        check_nothing_to_rebuild(running[0])
