"""Klondike in Telegram. The bot stores nothing: the service knows its players, games and chats.

pip install python-telegram-bot
BOT_TOKEN=… API_KEY=… API_URL=http://127.0.0.1:8000 python examples/telegram_bot.py
"""

import os
from contextlib import suppress
from typing import Any
from uuid import NAMESPACE_URL, UUID, uuid5

import httpx
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, InputMediaPhoto, Update
from telegram.error import BadRequest
from telegram.ext import Application, TypeHandler

KEY = os.environ["API_KEY"]
SERVICE = httpx.AsyncClient(
    base_url=os.environ.get("API_URL", "http://127.0.0.1:8000").rstrip("/") + "/api/v1/",
    headers={"Authorization": f"Bearer {KEY}"},
)
WORDS = {
    "move": ("Draw", "Колода"),
    "undo": ("Undo", "Отменить"),
    "hint": ("Hint", "Подсказка"),
    "auto-collect": ("Collect", "Собрать"),
    "enter": ("Play", "Играть"),
    "standings": ("Table", "Таблица"),
    "active": ("Type a move: 7h, or 3 5.", "Напишите ход: 7ч или 3 5."),
    "won": ("You won! /new deals again.", "Пасьянс сошёлся! Новая раздача: /new"),
    "abandoned": ("This game is over. /new", "Эта игра окончена. /new"),
    "nobody": ("Nobody yet.", "Пока никого."),
    "contest": (
        "A contest! Everyone has one attempt at the same deal, and the clock does not stop.",
        "Турнир! У каждого одна попытка на общей раздаче, и часы не останавливаются.",
    ),
}


class RefusedError(Exception):
    """The service said no, in the player's language."""


class Visit:
    """One update from one person."""

    def __init__(self, update: Update) -> None:
        assert update.effective_user and update.effective_message
        self.user, self.message = update.effective_user, update.effective_message
        self.button, self.russian = update.callback_query, self.user.language_code == "ru"
        self.player, self.group = f"tg:{self.user.id}", f"tg:{self.message.chat_id}"
        # Telegram may deliver a message twice. With this id, that deals once. The key keeps it
        # apart from another bot's, whose private chats have the same numbers.
        self.request_id = str(uuid5(NAMESPACE_URL, f"{KEY}/{self.group}/{self.message.id}"))

    def word(self, name: str) -> str:
        return WORDS[name][self.russian]

    async def call(self, method: str, path: str, **body: Any) -> Any:
        headers = {"Accept-Language": "ru" if self.russian else "en"}
        if not path.startswith("app/"):
            headers["Kosynka-Player"] = self.player
        answer = await SERVICE.request(method, path, json=body or None, headers=headers)
        if answer.is_error:
            raise RefusedError(answer.json()["detail"])
        return answer.json() if "json" in answer.headers.get("Content-Type", "") else answer.content

    async def sign_in(self) -> None:
        name = "".join(filter(str.isprintable, self.user.full_name)).strip()[:64]
        await self.call("PUT", f"app/players/{self.player}/", display_name=name or "?")
        await self.call("PUT", f"app/groups/{self.group}/players/{self.player}/")

    async def read(self, text: str) -> None:
        command, _, argument = text.partition(" ")
        match command.partition("@")[0]:
            case "/start" if argument:
                with suppress(ValueError):
                    await self.show(await self.call("POST", f"contests/{UUID(argument)}/games/"))
            case "/start" | "/new":
                await self.show(await self.call("POST", "games/", id=self.request_id))
            case "/top":
                await self.rank(f"leaderboards/wins/?group={self.group}", "value")
            case "/contest":
                terms = {"group": self.group, "request_id": self.request_id}
                contest = await self.call("POST", "contests/", **terms)
                buttons = self.buttons(["enter", "standings"], contest["id"], 0)
                await self.message.reply_text(self.word("contest"), reply_markup=buttons)
            case _:  # a move in the game dealt last, which may be a contest's
                games = (await self.call("GET", "games/?status=active&limit=1"))["results"]
                if not games or (games[0]["contest"] and self.message.chat.type != "private"):
                    raise RefusedError(self.word("abandoned"))
                await self.show(await self.call("POST", f"games/{games[0]['id']}/move/", text=text))

    async def press(self, action: str, id: str, version: str) -> dict[str, Any]:
        """Returns how to answer the press. With `version`, an old button does nothing."""
        if action == "enter":  # in a private chat, where nobody else sees the cards
            return {"url": f"https://t.me/{self.message.get_bot().username}?start={id}"}
        if action == "standings":
            await self.rank(f"contests/{id}/standings/", "cards")
            return {}
        body = {"version": int(version)} | ({"from": "stock"} if action == "move" else {})
        answer = await self.call("POST", f"games/{id}/{action}/", **body)
        if action == "hint":
            return {"text": answer["message"], "show_alert": True}
        await self.show(answer)
        return {}

    async def show(self, game: dict[str, Any]) -> None:
        picture = await self.call("GET", f"games/{game['id']}/board.png")
        can = game["can"] | {"move": game["status"] == "active"}
        can["auto-collect"] = can["collect"]
        actions = [name for name in WORDS if can.get(name)]
        buttons, words = (
            self.buttons(actions, game["id"], game["version"]),
            self.word(game["status"]),
        )
        if self.button:
            with suppress(BadRequest):  # Telegram refuses an edit that changes nothing
                await self.button.edit_message_media(InputMediaPhoto(picture, words), buttons)
        else:
            await self.message.reply_photo(picture, words, reply_markup=buttons)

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


async def handle(update: Update, _context: object) -> None:
    text, button = update.message and update.message.text, update.callback_query
    if not (text or button) or not update.effective_user or not update.effective_message:
        return
    visit = Visit(update)
    try:
        await visit.sign_in()
        if text:
            await visit.read(text)
        elif button and (data := (button.data or "").split()) and data[0] in WORDS:
            await button.answer(**await visit.press(*data))
    except RefusedError as refusal:
        await (
            button.answer(str(refusal)[:200]) if button else visit.message.reply_text(str(refusal))
        )


if __name__ == "__main__":
    telegram = os.environ.get("BOT_API_URL", "https://api.telegram.org")
    bot = Application.builder().token(os.environ["BOT_TOKEN"]).base_url(f"{telegram}/bot").build()
    bot.add_handler(TypeHandler(Update, handle))
    bot.run_polling()
