from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.db import models


class Member(AbstractBaseUser, PermissionsMixin):
    mail = models.EmailField(unique=True)
    is_staff = models.BooleanField(default=False)
    coins = models.IntegerField(null=True)

    USERNAME_FIELD = "mail"
    objects = BaseUserManager()
