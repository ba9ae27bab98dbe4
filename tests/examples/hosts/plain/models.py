from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.db import models


class Chest(models.Model):
    id = models.AutoField(primary_key=True)
    coins = models.IntegerField()

    def __str__(self):
        return f"chest {self.pk}"


class Member(AbstractBaseUser, PermissionsMixin):
    mail = models.EmailField(unique=True)
    is_staff = models.BooleanField(default=False)
    coins = models.IntegerField(null=True)
    chest = models.OneToOneField(Chest, models.SET_NULL, null=True, related_name="+")

    USERNAME_FIELD = "mail"
    objects = BaseUserManager()


class Regular(Member):
    """It inherits the gold, and has a table of its own."""
