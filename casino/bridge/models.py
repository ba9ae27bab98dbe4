from django.db import models
from django.utils.translation import gettext_lazy as _


class Server(models.Model):
    """A live LoGD server whose players play here."""

    name = models.CharField(_("name"), max_length=50, unique=True)

    def __str__(self) -> str:
        return self.name
