"""Entries of the history. A message is stored in English, and shown in the reader's language."""

import json
from contextlib import suppress
from copy import copy
from uuid import UUID

from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Model
from django.utils import translation
from django.utils.translation import gettext


def stored_message(note: object, detail: object = "") -> str:
    """The `detail`, such as a name, is never translated."""
    with translation.override(None):
        return f"{note}: {detail}" if detail else str(note)


def log_change_by_key(player_id: UUID, row: Model, note: object) -> None:
    """Log what an application's key did to something of this player's.

    A `LogEntry` needs a user, so the player stands in for the key. An application's player is never
    an operator, which is how `author` recognises such an entry.
    """
    LogEntry.objects.log_actions(player_id, [row], CHANGE, stored_message(note))


def author(entry: LogEntry) -> str:
    application = entry.user.application
    return gettext("The key of “%s”") % application if application else str(entry.user)


def translated_message(entry: LogEntry) -> str:
    message = entry.change_message
    if not message.startswith("["):
        note, colon, detail = message.partition(": ")
        return f"{gettext(note)}{colon}{detail}" or str(entry.get_action_flag_display())
    entry = copy(entry)
    with suppress(ValueError):
        changes = json.loads(message)
        for changed in (change["changed"] for change in changes if "changed" in change):
            changed["fields"] = list(map(_field_name, changed["fields"]))
        entry.change_message = json.dumps(changes)
    return entry.get_change_message()


def _field_name(label: str) -> str:
    # Django stores the label capitalised, but the translation catalogue has it in lower case.
    name = label[:1].lower() + label[1:]
    return gettext(name) if gettext(name) != name else gettext(label)
