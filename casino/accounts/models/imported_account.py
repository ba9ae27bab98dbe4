from django.db import models


class ImportedAccount(models.Model):
    """Marks a LoGD account whose gold has been brought over, so that it never comes twice.

    It outlasts a rename or a deletion, and so it holds no name and points to no player.
    """

    fingerprint = models.CharField(max_length=64, primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.fingerprint
