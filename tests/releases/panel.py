"""An operator's browser, as far as cookies and forms go."""

from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.clients import PASSWORD, RemoteApi


class Browser:
    def __init__(self, url, cookies=()):
        self.api, self.cookies = RemoteApi(url), dict(cookies)

    def open(self, path, form=None):
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": self.cookies.get("csrftoken", ""),
        }
        method, body = ("GET", b"") if form is None else ("POST", urlencode(form).encode())
        reply = self.api.send(method, f"/admin/{path}", body, headers)
        for line in reply.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: kept.coded_value for name, kept in SimpleCookie(line).items()}
        return reply

    def submit(self, path, **form):
        reply = self.open(path, form)
        assert reply.status == 302, reply.text
        return self

    def log_in(self, username):
        self.open("login/")
        return self.submit("login/", username=username, password=PASSWORD)
