import re

from django.utils import translation

from kosynka.http.requests import StrictSerializer


def kinds(base):
    return [each for kind in base.__subclasses__() for each in (kind, *kinds(kind))]


def parts(field):
    inner = [field.child] if hasattr(field, "child") else getattr(field, "fields", {}).values()
    return [field, *(part for each in inner for part in parts(each))]


def test_every_message_of_every_request_has_its_russian(visitor):
    visitor.get("").ok()  # imports every view
    fields = [field for kind in kinds(StrictSerializer) for field in parts(kind())]
    assert len(fields) > 50
    with translation.override("ru"):
        messages = {str(text) for field in fields for text in field.error_messages.values()}
    english = sorted(text for text in messages if not re.search("[а-я]", text))
    assert not english, "\n".join(english)
