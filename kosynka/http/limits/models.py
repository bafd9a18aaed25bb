from django.db import models


class Counter(models.Model):
    """How much of one limit someone has used, in a window that began with their first use."""

    key = models.CharField(primary_key=True, max_length=32)  # a digest of the limit and its user
    used = models.IntegerField()
    ends_ms = models.BigIntegerField()  # Unix time

    def __str__(self) -> str:
        return f"{self.used} used by {self.key}"
