from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

AT_MOST_A_BILLION = [MaxValueValidator(1_000_000_000)]


class HouseRules(models.Model):
    """The settings of the whole house, in one row."""

    sign_up_is_open = models.BooleanField(_("sign-up is open"), default=True)
    start_gold = models.PositiveIntegerField(
        _("start gold"), default=500, validators=AT_MOST_A_BILLION
    )
    top_up_to = models.PositiveIntegerField(
        _("top up to"),
        default=100,
        validators=AT_MOST_A_BILLION,
        help_text=_("Once a day a broke player can fill their purse up to this. 0 turns it off."),
    )
    broke_below = models.PositiveIntegerField(
        _("broke below"),
        default=10,
        validators=AT_MOST_A_BILLION,
        help_text=_("A player with less gold is broke. Your smallest stake is a good choice."),
    )

    class Meta:
        verbose_name = _("house rules")
        verbose_name_plural = _("house rules")
        default_permissions = ["view", "change"]

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @classmethod
    def current(cls) -> "HouseRules":
        return cls.objects.first() or cls(pk=1)
