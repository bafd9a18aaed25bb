from django.conf import settings
from django.db import models


class Counter(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    value = models.IntegerField(default=0)

    def __str__(self) -> str:
        return str(self.value)


class Entry(models.Model):
    counter = models.ForeignKey(Counter, models.CASCADE)
    value = models.IntegerField()
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.value)
