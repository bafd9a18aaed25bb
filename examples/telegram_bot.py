"""Klondike in Telegram. The bot stores nothing: the service knows its players, games and chats.

pip install python-telegram-bot
BOT_TOKEN=… API_KEY=… API_URL=http://127.0.0.1:8000 python examples/telegram_bot.py
"""

import asyncio
import os
import re
from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import NAMESPACE_URL, uuid5

import httpx
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, InputMediaPhoto, Message, Update
from telegram.error import BadRequest, RetryAfter
from telegram.ext import Application, ContextTypes, TypeHandler

KEY = os.environ["API_KEY"]
SERVICE = httpx.AsyncClient(
    base_url=os.environ.get("API_URL", "http://127.0.0.1:8000").rstrip("/") + "/api/v1/",
    headers={"Authorization": f"Bearer {KEY}"},
)
COMMANDS = ("/start", "/new", "/top", "/contest", "/help")
CONTEST_ID = re.compile(r"[0-9a-f-]{36}")
# The service refuses these in a name. The joiners inside an emoji are not among them.
CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u206f]")
WORDS = {
    "move": ("Draw", "Колода"),
    "undo": ("Undo", "Отменить"),
    "hint": ("Hint", "Подсказка"),
    "auto-collect": ("Collect", "Собрать"),
    "enter": ("Play", "Играть"),
    "standings": ("Table", "Таблица"),
    "active": ("Reply with a move: 7h, or 3 5.", "Ответьте ходом: 7ч или 3 5."),
    "won": ("You won! /new deals again.", "Пасьянс сошёлся! Новая раздача: /new"),
    "abandoned": ("This game is over. /new", "Эта игра окончена. /new"),
    "nobody": ("Nobody yet.", "Пока никого."),
    "anonymous": ("To play, write under your own name.", "Чтобы играть, пишите от своего имени."),
    "down": ("The game is unavailable. Try later.", "Игра недоступна. Попробуйте позже."),
    "help": (
        "/new deals, /top ranks this chat, and /contest starts a contest in it. "
        "To move, reply to the picture: 7h, or 3 5.",
        "/new — раздача, /top — лучшие в этом чате, /contest — турнир. "
        "Чтобы сходить, ответьте на картинку: 7ч или 3 5.",
    ),
    "contest": (
        "A contest! Everyone has one attempt at the same deal, and the clock does not stop.",
        "Турнир! У каждого одна попытка на общей раздаче, и часы не останавливаются.",
    ),
}


class RefusedError(Exception):
    """The service said no, in the player's language."""

    def __init__(self, detail: str, game: dict[str, Any] | None = None) -> None:
        super().__init__(detail)
        self.game = game


class Visit:
    """One message or one press of a button."""

    def __init__(self, update: Update) -> None:
        assert update.effective_user and update.effective_message
        self.user, self.message = update.effective_user, update.effective_message
        self.button, self.russian = update.callback_query, self.user.language_code == "ru"
        self.player, self.group = f"tg:{self.user.id}", f"tg:{self.message.chat_id}"
        self.is_private = self.message.chat.type == "private"
        # An update may come twice, and with this id it acts once. The key keeps the id apart from
        # another bot's, whose private chats have the same numbers.
        source = f"press/{self.button.id}" if self.button else self.message.id
        self.request_id = str(uuid5(NAMESPACE_URL, f"{KEY}/{self.group}/{source}"))

    def word(self, name: str) -> str:
        return WORDS[name][self.russian]

    async def call(self, method: str, path: str, **body: Any) -> Any:
        headers = {"Accept-Language": "ru" if self.russian else "en"}
        # The key reads leaderboards itself, since a newcomer to a full group is not its member.
        if not path.startswith(("app/", "leaderboards/")):
            headers["Kosynka-Player"] = self.player
        try:
            answer = await SERVICE.request(method, path, json=body or None, headers=headers)
        except httpx.TransportError:
            raise RefusedError(self.word("down")) from None
        if answer.is_server_error:
            raise RefusedError(self.word("down"))
        if answer.is_error:
            raise RefusedError(answer.json()["detail"], answer.json().get("game"))
        return answer.json() if "json" in answer.headers.get("Content-Type", "") else answer.content

    async def sign_in(self) -> None:
        name = self.user.full_name if len(self.user.full_name) <= 64 else self.user.first_name
        path = f"app/players/{self.player}/"
        try:
            await self.call("PUT", path, display_name=CONTROL_CHARACTERS.sub("", name))
        except RefusedError:  # the name is invisible, so the service makes one up
            await self.call("PUT", path)
        with suppress(RefusedError):  # past a group's 1,000 players, people play but are not ranked
            await self.call("PUT", f"app/groups/{self.group}/players/{self.player}/")

    async def read(self, text: str) -> None:
        if self.message.sender_chat:  # Telegram gives all anonymous senders the same user
            raise RefusedError(self.word("anonymous"))
        await self.sign_in()
        command, _, argument = text.partition(" ")
        match command.partition("@")[0].lower():
            case "/start" if self.is_private and CONTEST_ID.fullmatch(argument):
                await self.show(await self.call("POST", f"contests/{argument}/games/"))
            case "/start" if game := await self.latest_game():
                await self.show(game)
            case "/start" | "/new":
                await self.show(await self.call("POST", "games/", id=self.request_id))
            case "/top":
                await self.rank(f"leaderboards/wins/?group={self.group}", "value")
            case "/contest":
                terms = {"group": self.group, "request_id": self.request_id}
                contest = await self.call("POST", "contests/", **terms)
                buttons = self.buttons(["enter", "standings"], contest["id"], 0)
                await self.message.reply_text(self.word("contest"), reply_markup=buttons)
            case other if other.startswith("/"):
                await self.message.reply_text(self.word("help"))
            case _ if game := self.game_replied_to() or await self.latest_game():
                await self.show(await self.play(game["id"], "move", text=text))
            case _:
                await self.message.reply_text(self.word("abandoned"))

    def game_replied_to(self) -> Any:
        """A picture's buttons name its game. The service refuses a move in someone else's."""
        replied = self.message.reply_to_message
        if replied and is_our_picture(replied) and replied.reply_markup:
            return {"id": str(replied.reply_markup.inline_keyboard[0][0].callback_data).split()[1]}
        return None

    async def latest_game(self) -> Any:
        """A contest's round is played only in private, where nobody else sees its cards."""
        for game in (await self.call("GET", "games/?status=active"))["results"]:
            if self.is_private or not game["contest"]:
                return await self.call("GET", f"games/{game['id']}/")
        return None

    async def play(self, id: str, action: str, **body: Any) -> Any:
        return await self.call("POST", f"games/{id}/{action}/", request_id=self.request_id, **body)

    async def press(self, action: str, id: str, version: str) -> dict[str, Any]:
        """Returns how to answer the press."""
        await self.sign_in()
        if action == "enter":
            return {"url": f"https://t.me/{self.message.get_bot().username}?start={id}"}
        if action == "standings":
            await self.rank(f"contests/{id}/standings/", "cards")
            return {}
        body = {"version": int(version)} | ({"from": "stock"} if action == "move" else {})
        try:
            answer = await self.play(id, action, **body)
        except RefusedError as refusal:
            if refusal.game:  # an outdated button plays nothing, and gets the table as it is now
                await self.show(refusal.game)
            raise
        if action == "hint":
            return {"text": answer["message"], "show_alert": True}
        await self.show(answer)
        return {}

    async def show(self, game: dict[str, Any]) -> None:
        picture = await self.call("GET", f"games/{game['id']}/board.png")
        can = game["can"] | {"move": game["status"] == "active"}
        can["auto-collect"] = can["collect"]
        actions = [name for name in WORDS if can.get(name)]
        buttons = self.buttons(actions, game["id"], game["version"])
        caption = self.word(game["status"])
        if self.button:
            with suppress(BadRequest):  # Telegram refuses an edit that changes nothing
                await self.button.edit_message_media(InputMediaPhoto(picture, caption), buttons)
        else:
            await self.message.reply_photo(picture, caption, reply_markup=buttons)

    async def rank(self, path: str, figure: str) -> None:
        rows = (await self.call("GET", path))["results"]
        lines = [
            f"{row['rank']}. {row['player']['display_name']}: {row[figure]}"
            for row in rows
            if row["rank"]
        ]
        await self.message.reply_text("\n".join(lines) or self.word("nobody"))  # as plain text

    def buttons(self, actions: list[str], id: str, version: int) -> InlineKeyboardMarkup:
        return InlineKeyboardMarkup.from_row(
            [
                InlineKeyboardButton(self.word(action), callback_data=f"{action} {id} {version}")
                for action in actions
            ]
        )


def is_for_us(message: Message) -> bool:
    """A group's admin is sent everything that is said there, also to other bots."""
    bot, replied = message.get_bot(), message.reply_to_message
    command, _, addressee = (message.text or "").lower().partition(" ")[0].partition("@")
    if command.startswith("/") and addressee:
        return addressee == bot.username.lower()
    if message.chat.type == "private" or command in COMMANDS:
        return True
    return bool(replied and is_our_picture(replied))


def is_our_picture(message: Message) -> bool:
    sender = message.from_user
    return bool(message.photo and sender and sender.id == message.get_bot().id)


async def answer(update: Update) -> None:
    visit, message, button = Visit(update), update.message, update.callback_query
    try:
        if button and (data := (button.data or "").split()) and data[0] in WORDS:
            await button.answer(**await visit.press(*data))
        elif message and message.text and is_for_us(message):
            await visit.read(message.text)
    except RefusedError as refusal:
        if button:
            await button.answer(str(refusal)[:200])
        else:
            await visit.message.reply_text(str(refusal))


async def handle(update: Update, context: ContextTypes.DEFAULT_TYPE) -> None:
    message = update.message
    if message and message.migrate_to_chat_id:  # Telegram renumbers a group when it grows
        name = f"tg:{message.migrate_to_chat_id}"
        await SERVICE.patch(f"app/groups/tg:{message.chat_id}/", json={"name": name})
    elif message and (left := message.left_chat_member):
        await SERVICE.delete(f"app/groups/tg:{message.chat_id}/players/tg:{left.id}/")
    elif update.effective_user and update.effective_message:
        try:
            await answer(update)
        except RetryAfter as flood:
            # Handling the update again is safe, and other chats are served in the meantime.
            wait = flood.retry_after
            seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
            asyncio.get_running_loop().call_later(seconds, context.update_queue.put_nowait, update)


if __name__ == "__main__":
    telegram = os.environ.get("BOT_API_URL", "https://api.telegram.org")
    bot = Application.builder().token(os.environ["BOT_TOKEN"]).base_url(f"{telegram}/bot").build()
    bot.add_handler(TypeHandler(Update, handle))
    bot.run_polling()
