from django.utils.translation import gettext_lazy as _

from kosynka.http.problems import ErrorCode


class ContestCode(ErrorCode):
    CONTEST_NOT_OPEN = "contest_not_open", 409, _("The contest is not open")
    CONTEST_FULL = "contest_full", 409, _("The contest is full")
