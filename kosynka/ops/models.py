from django.db import models


class LastCleanup(models.Model):
    """One row, kept in the database so that every copy's `/metrics` can report it."""

    finished_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"clean-up finished at {self.finished_at}"
