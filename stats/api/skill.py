"""`me/skill/`: how each rated game moved the player's skill."""

from dataclasses import dataclass
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.models import Status
from games.rules import DRAWS
from games.services.ending import settle_games
from kosynka.http.paging import PageQuery, next_url, page_schema, read_cursor
from kosynka.http.requests import OneOfField, parse_query
from kosynka.http.responses import rfc3339
from kosynka.http.views import operation
from kosynka.players.views import CallerView
from stats.api.figures import SkillFiguresSerializer, skill_json
from stats.metrics import ONE_WIN, Skill, adjusted_result
from stats.totals import Mode, ended_games, skill_of, totals_of


class SkillQuery(PageQuery):
    draw = OneOfField(DRAWS, default=1, help_text="Each draw mode has its own skill.")

    @dataclass(kw_only=True)
    class Input(PageQuery.Input):
        draw: int


class RatedGameSerializer(SkillFiguresSerializer):
    """A rated game. `games`, `win_rate` and `margin` are the player's skill just after it."""

    game = serializers.UUIDField()
    ended_at = serializers.DateTimeField()
    won = serializers.BooleanField()
    luck = serializers.FloatField(help_text="What the cards were worth, in wins.")
    result = serializers.FloatField(
        help_text="1 for a win or 0, less `luck`. At most 0 if the game is disqualified."
    )


class SkillHistoryView(CallerView):
    @operation(
        "get_my_skill",
        "Get my skill over time",
        query=SkillQuery,
        returns={200: page_schema("RatedGamePage", RatedGameSerializer)},
        tag="statistics",
    )
    def get(self, request: Request) -> Response:
        """The rated games that count in `skill`, newest first."""
        query = parse_query(request, SkillQuery)
        settle_games(self.player)
        games = ended_games(self.player.id).reverse()
        games = games.filter(rated=True, draw=query.draw, luck__isnull=False, is_merged=False)
        scope = f"skill {self.player.id} {query.draw}"
        if query.cursor:
            before, count, total = read_cursor(query.cursor, scope)
            games, skill = games.filter(ended_at__lt=before), Skill(int(count), int(total))
        else:
            skill = skill_of(totals_of(self.player.id)[Mode(query.draw)])
        rows: list[dict[str, Any]] = []
        url = None
        # Going back in time, each game is taken out of the skill again.
        for game in games[: min(query.limit, skill.games)]:
            result = adjusted_result(game) or 0
            rows.append(
                {
                    "game": str(game.id),
                    "ended_at": rfc3339(game.ended_at),
                    "won": game.status == Status.WON,
                    "luck": game.luck,
                    "result": result / ONE_WIN,
                    **skill_json(skill),
                }
            )
            skill = Skill(skill.games - 1, skill.total - result)
            if len(rows) == query.limit and skill.games:
                url = next_url(request, [game.ended_at, *skill], scope)
        return Response({"results": rows, "next": url})
