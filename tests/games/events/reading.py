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
