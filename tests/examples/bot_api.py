"""A stand-in for Telegram's Bot API, on loopback: it hands out updates and keeps what is sent."""

import json
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from queue import Empty, Queue
from threading import Thread
from urllib.parse import parse_qsl

BOT = {"id": 1, "is_bot": True, "first_name": "Klondike", "username": "klondike_bot"}


class BotApi(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.updates, self.sent, self.numbers = Queue(), Queue(), count(1)
        self.refuse_once = set()  # the methods whose next call gets a 429

    def handle_error(self, request, client_address):
        """The bot is killed in the middle of a poll."""

    def message(self, chat, **fields):
        chat = {"id": chat, "type": "group" if chat < 0 else "private"}
        return {"message_id": next(self.numbers), "date": 1, "chat": chat, **fields}

    def deliver(self, answers=1, **update):
        """Returns the bot's next calls, each as its method and its parameters."""
        self.updates.put({"update_id": next(self.numbers), **update})
        return [self.sent.get(timeout=120) for _ in range(answers)]

    def written(self, user, text, chat=None, **fields):
        return self.message(chat or user["id"], text=text, **{"from": user}, **fields)

    def say(self, user, text, chat=None, **fields):
        return self.deliver(message=self.written(user, text, chat, **fields))[0][1]

    def reply_to_a_picture(self, user, text, chat, shown=None):
        """Without `shown` the picture has no buttons, like that of a game which has ended."""
        photo = [{"file_id": "1", "file_unique_id": "1", "width": 1, "height": 1}]
        picture = self.message(chat, photo=photo, **{"from": BOT})
        if shown:
            picture["reply_markup"] = json.loads(shown["reply_markup"])
        return self.say(user, text, chat, reply_to_message=picture)

    def press(self, user, shown, label, answers=1):
        (row,) = json.loads(shown["reply_markup"])["inline_keyboard"]
        (data,) = [button["callback_data"] for button in row if button["text"] == label]
        assert len(data.encode()) <= 64
        query = {"id": str(next(self.numbers)), "from": user, "chat_instance": "1", "data": data}
        query["message"] = self.message(int(shown["chat_id"]))
        return self.deliver(answers, callback_query=query)[0][1]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        method, given, result = self.path.rpartition("/")[2], self.parameters(), True
        if method in self.server.refuse_once:
            self.server.refuse_once.remove(method)
            flood = {"description": "Too Many Requests", "parameters": {"retry_after": 1}}
            return self.reply(429, {"ok": False, "error_code": 429, **flood})
        if method == "getMe":
            result = BOT
        elif method == "getUpdates":
            result = []
            with suppress(Empty):
                result = [self.server.updates.get(timeout=1)]
        elif method != "deleteWebhook":
            self.server.sent.put((method, given))
            result = self.server.message(int(given["chat_id"])) if "chat_id" in given else True
        return self.reply(200, {"ok": True, "result": result})

    def reply(self, status, document):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(document).encode())

    def parameters(self):
        """With an uploaded file, whatever its name, under `file`."""
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        kind = self.headers.get("Content-Type", "")
        if not kind.startswith("multipart"):
            return dict(parse_qsl(body.decode()))
        form = message_from_bytes(
            f"Content-Type: {kind}\r\n\r\n".encode() + body, policy=policy.HTTP
        )
        given = {}
        for part in form.iter_parts():
            value = part.get_payload(decode=True)
            if part.get_filename():
                given["file"] = value
            else:
                given[part.get_param("name", header="Content-Disposition")] = value.decode()
        return given

    def log_message(self, *_):
        pass


@contextmanager
def running_bot_api():
    with BotApi() as api:
        Thread(target=api.serve_forever, daemon=True).start()
        yield api
        api.shutdown()
