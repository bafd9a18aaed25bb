def read(key, query=""):
    """Every event, following `next`."""
    events, path = [], f"app/events/?{query}"
    while path:
        page = key.get(path).ok()
        events, path = events + page["results"], page["next"]
    return events


def types(key, query=""):
    return [event["type"] for event in read(key, query)]


def give_up(api):
    return api.act(api.play(api.deal(), "draw"), "abandon").ok()


class Reader:
    """Keeps only the last id, as an application would."""

    def __init__(self, key):
        self.key, self.after, self.games = key, 0, []

    def poll(self):
        for event in read(self.key, f"after={self.after}&limit=7"):
            assert event["id"] > self.after
            self.after = event["id"]
            self.games.append(event["game"]["id"])
