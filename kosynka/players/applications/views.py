from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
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


@extend_schema(tags=["applications"])
class AppView(CallerView):
    """The base of the `app/` routes. It checks the external ids and group names in the path."""

    permission_classes = [IsApplication]
    takes_acting_player = False

    def initial(self, request: Request, *args: Any, **path: str) -> None:
        super().initial(request, *args, **path)
        if misspelt := [name for name, text in path.items() if not is_external_id(text)]:
            raise Problem.invalid({name: [spelling_rule()] for name in misspelt})

    def players_page(self, found: QuerySet[Player]) -> Response:
        query = parse_query(self.request, PageQuery)
        render = partial(player_json, caller=self.caller)
        return Response(page(self.request, query, found, ["-joined_at", "-id"], render))


class OwnApplicationView(AppView):
    @operation(
        "get_application", "Which application am I", returns={200: schemas.ApplicationSerializer}
    )
    def get(self, request: Request) -> Response:
        """The application that the key belongs to."""
        own = get_object_or_404(Application, pk=self.caller.world)
        return Response(schemas.ApplicationSerializer(own).data)


class PlayerListView(AppView):
    @operation(
        "list_app_players", "List my players", query=PageQuery, returns={200: schemas.PLAYER_PAGE}
    )
    def get(self, request: Request) -> Response:
        """Newest first."""
        return self.players_page(Player.objects.filter(application=self.caller.world))


@extend_schema(parameters=[schemas.EXTERNAL_ID])
class ExternalPlayerView(AppView):
    @operation(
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

    @operation("get_app_player", "Get a player", returns={200: schemas.ExternalPlayerSerializer})
    def get(self, request: Request, external_id: str) -> Response:
        """Finds the player by your own id for them."""
        player = players.find_settled_player(self.application, external_id)
        return Response(player_json(player, self.caller))

    @operation("delete_app_player", "Delete a player", returns={204: None})
    def delete(self, request: Request, external_id: str) -> Response:
        """Removes their games and standings too, for good. The id is free again at once."""
        players.delete_player(self.application, external_id)
        return Response(status=204)


@extend_schema(parameters=[schemas.EXTERNAL_ID])
class TokensView(AppView):
    @operation(
        "create_app_token",
        "Get a token for a player's browser",
        body=schemas.TokenRequest,
        returns={201: schemas.ExpiringTokenSerializer},
    )
    def post(self, request: Request, external_id: str) -> Response:
        """The key stays on your server. The player's earlier tokens go on working."""
        body = parse_body(request, schemas.TokenRequest)
        token, expires_at = players.issue_token(self.application, external_id, body.expires_in)
        return Response({"token": token, "expires_at": rfc3339(expires_at)}, status=201)

    @operation("revoke_app_tokens", "Revoke a player's tokens", returns={204: None})
    def delete(self, request: Request, external_id: str) -> Response:
        """All of the player's tokens stop working at once."""
        revoke_tokens(players.find_player(self.application, external_id))
        return Response(status=204)


@extend_schema(parameters=[schemas.EXTERNAL_ID])
class PlayerExportView(AppView):
    @operation("export_app_player", "Export a player's data", returns={200: ExportSerializer})
    def get(self, request: Request, external_id: str) -> StreamingHttpResponse:
        """The player's `me/export/`. It works for a banned player too."""
        player = players.find_settled_player(self.application, external_id)
        return export_response(player, self.caller)


@extend_schema(parameters=[schemas.EXTERNAL_ID])
class PlayerMergeView(AppView):
    @operation(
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
    @operation("list_groups", "List my groups", query=PageQuery, returns={200: schemas.GROUP_PAGE})
    def get(self, request: Request) -> Response:
        """Sorted by name."""
        query, sizes = parse_query(request, PageQuery), groups.group_sizes(self.application)
        return Response(page(request, query, sizes, ["group"], lambda row: _group_json(*row)))


class GroupView(AppView):
    @operation(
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
    @operation(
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
        return self.players_page(Player.objects.filter(pk__in=members.values("player")))


@extend_schema(parameters=[schemas.GROUP, schemas.EXTERNAL_ID])
class MemberView(AppView):
    @operation(
        "add_group_player",
        "Put a player in a group",
        returns={204: None},
        problems=[Code.GROUP_FULL],
    )
    def put(self, request: Request, group: str, external_id: str) -> Response:
        """Makes the group if need be. It holds 1,000 players at most."""
        # A bot sends this with every message, and a member needs no lock.
        if not groups.is_member(players.find_player(self.application, external_id), group):
            with transaction.atomic():
                player = players.find_player(self.application, external_id, lock=True)
                groups.add_to_group(self.application, group, player)
        return Response(status=204)

    @operation("remove_group_player", "Take a player out of a group", returns={204: None})
    def delete(self, request: Request, group: str, external_id: str) -> Response:
        """Harmless if they are not in it."""
        players.find_player(self.application, external_id).memberships.filter(group=group).delete()
        return Response(status=204)
