from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from kosynka.http.paging import PageQuery, page
from kosynka.http.problems import Code, Problem
from kosynka.http.requests import parse_body, parse_query
from kosynka.http.responses import rfc3339
from kosynka.http.views import operation
from kosynka.players.applications import groups, players, schemas
from kosynka.players.applications.players import is_external_id, spelling_rule
from kosynka.players.export import ExportSerializer, export_response
from kosynka.players.models import Application, Player
from kosynka.players.responses import player_json
from kosynka.players.services import revoke_tokens
from kosynka.players.views import CallerView, IsApplication

app_operation = partial(operation, tag="applications", acts_as_player=False)
player_operation = partial(app_operation, parameters=[schemas.EXTERNAL_ID], returns={204: None})
member_operation = partial(player_operation, parameters=[schemas.GROUP, schemas.EXTERNAL_ID])


class AppView(CallerView):
    """The base of the `app/` routes. It checks the external ids and group names in the path."""

    permission_classes = [IsApplication]
    takes_acting_player = False

    def initial(self, request: Request, *args: Any, **path: str) -> None:
        super().initial(request, *args, **path)
        if misspelt := [name for name, text in path.items() if not is_external_id(text)]:
            raise Problem.invalid({name: [spelling_rule()] for name in misspelt})

    def listing(self, found: QuerySet[Player]) -> Response:
        query = parse_query(self.request, PageQuery)
        render = partial(player_json, caller=self.caller)
        return Response(page(self.request, query, found, ["-joined_at", "-id"], render))


class OwnApplicationView(AppView):
    @app_operation(
        "get_application", "Which application am I", returns={200: schemas.ApplicationSerializer}
    )
    def get(self, request: Request) -> Response:
        """The application that the key belongs to."""
        own = get_object_or_404(Application, pk=self.caller.world)
        return Response(
            {
                "id": str(own.id),
                "name": own.name,
                "origins": own.origins,
                "time_zone": own.time_zone,
            }
        )


class PlayerListView(AppView):
    @app_operation(
        "list_app_players", "List my players", query=PageQuery, returns={200: schemas.PLAYER_PAGE}
    )
    def get(self, request: Request) -> Response:
        """Newest first."""
        return self.listing(Player.objects.filter(application=self.caller.world))


class ExternalPlayerView(AppView):
    @player_operation(
        "put_app_player",
        "Make or change a player",
        body=schemas.ExternalPlayerRequest,
        returns=dict.fromkeys((200, 201), schemas.ExternalPlayerSerializer),
    )
    def put(self, request: Request, external_id: str) -> Response:
        """201 when the player is made, and 200 after that, so it is safe to send every time."""
        body = parse_body(request, schemas.ExternalPlayerRequest)
        player, is_new = players.put_player(
            self.application, external_id, body.display_name, body.banned
        )
        return Response(player_json(player, self.caller), status=201 if is_new else 200)

    @player_operation(
        "get_app_player", "Get a player", returns={200: schemas.ExternalPlayerSerializer}
    )
    def get(self, request: Request, external_id: str) -> Response:
        """Finds the player by your own id for them."""
        player = players.find_settled_player(self.application, external_id)
        return Response(player_json(player, self.caller))

    @player_operation("delete_app_player", "Delete a player")
    def delete(self, request: Request, external_id: str) -> Response:
        """Removes their games and standings too, for good. The id is free again at once."""
        players.delete_player(self.application, external_id)
        return Response(status=204)


class TokensView(AppView):
    @player_operation(
        "create_app_token",
        "Get a token for a player's browser",
        body=schemas.TokenRequest,
        returns={201: schemas.ExpiringTokenSerializer},
    )
    def post(self, request: Request, external_id: str) -> Response:
        """The key stays on your server. The player's earlier tokens go on working."""
        body = parse_body(request, schemas.TokenRequest)
        token, expires_at = players.issue_token(self.application, external_id, body.seconds)
        return Response({"token": token, "expires_at": rfc3339(expires_at)}, status=201)

    @player_operation("revoke_app_tokens", "Revoke a player's tokens")
    def delete(self, request: Request, external_id: str) -> Response:
        """All of the player's tokens stop working at once."""
        revoke_tokens(players.find_player(self.application, external_id))
        return Response(status=204)


class PlayerExportView(AppView):
    @player_operation(
        "export_app_player", "Export a player's data", returns={200: ExportSerializer}
    )
    def get(self, request: Request, external_id: str) -> StreamingHttpResponse:
        """The player's `me/export/`. It works for a banned player too."""
        return export_response(players.find_player(self.application, external_id), self.caller)


class PlayerMergeView(AppView):
    @player_operation(
        "merge_app_players",
        "Merge two players, or change an external id",
        body=schemas.MergePlayersRequest,
        returns={200: schemas.ExternalPlayerSerializer},
    )
    def post(self, request: Request, external_id: str) -> Response:
        """If the id in the path is unused, the player `from` takes it and keeps everything.

        Otherwise their games join this player's as unranked practice, and they are deleted.
        A repeat changes nothing and gets 404, since `from` is gone.
        """
        body = parse_body(request, schemas.MergePlayersRequest)
        player = players.merge_players(self.application, external_id, body.from_id)
        return Response(player_json(player, self.caller))


class GroupListView(AppView):
    @app_operation(
        "list_groups", "List my groups", query=PageQuery, returns={200: schemas.GROUP_PAGE}
    )
    def get(self, request: Request) -> Response:
        """Sorted by name."""
        query, sizes = parse_query(request, PageQuery), groups.group_sizes(self.application)
        return Response(page(request, query, sizes, ["group"], lambda row: _group_json(*row)))


class GroupView(AppView):
    @app_operation(
        "rename_group",
        "Rename a group, or join it to another",
        body=schemas.GroupRenameRequest,
        parameters=[schemas.GROUP],
        returns={200: schemas.GroupSerializer},
        problems=[Code.NOT_FOUND, Code.GROUP_FULL],
    )
    def patch(self, request: Request, group: str) -> Response:
        """Its players and contests move to the new name. A repeat changes nothing, and gets 404."""
        name = parse_body(request, schemas.GroupRenameRequest).name
        return Response(_group_json(name, groups.rename_group(self.application, group, name)))


def _group_json(name: str, size: int) -> dict[str, object]:
    return {"name": name, "players": size}


class GroupPlayersView(AppView):
    @app_operation(
        "list_group_players",
        "List a group's players",
        query=PageQuery,
        parameters=[schemas.GROUP],
        returns={200: schemas.PLAYER_PAGE},
        problems=[Code.NOT_FOUND],
    )
    def get(self, request: Request, group: str) -> Response:
        """Newest player first. A group exists while it has players."""
        members = groups.group_players(self.caller, group)
        return self.listing(Player.objects.filter(pk__in=members.values("player")))


class MemberView(AppView):
    @member_operation("add_group_player", "Put a player in a group", problems=[Code.GROUP_FULL])
    def put(self, request: Request, group: str, external_id: str) -> Response:
        """Makes the group if need be. It holds 1,000 players at most."""
        # A bot sends this with every message, and a member needs no lock.
        if not groups.is_member(players.find_player(self.application, external_id), group):
            with transaction.atomic():
                player = players.find_player(self.application, external_id, lock=True)
                groups.add_to_group(self.application, group, player)
        return Response(status=204)

    @member_operation("remove_group_player", "Take a player out of a group")
    def delete(self, request: Request, group: str, external_id: str) -> Response:
        """Harmless if they are not in it."""
        players.find_player(self.application, external_id).memberships.filter(group=group).delete()
        return Response(status=204)
