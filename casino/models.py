from django.db import models


class SignUpCount(models.Model):
    """How many players signed up from one address within one hour of the clock."""

    hour = models.DateTimeField()
    address_digest = models.CharField(max_length=64)
    count = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = []
        constraints = [
            models.UniqueConstraint(fields=["hour", "address_digest"], name="one_count_an_hour")
        ]

    def __str__(self) -> str:
        return f"{self.count} from {self.hour}"
