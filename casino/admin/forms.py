import secrets
from typing import Any

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import forms as auth_forms
from django.utils.translation import gettext_lazy as _

from casino.accounts import ledger, login_locks, players
from casino.accounts.forms import BoundedPasswords, LoginForm, NameField
from wuerfelkrieg.adminparts.forms import WholeNumberField


class AdminLoginForm(LoginForm, AdminAuthenticationForm):
    error_messages = {
        "invalid_login": _("The name or the password is wrong, or this player is no admin.")
    }


class AddPlayerForm(BoundedPasswords, auth_forms.BaseUserCreationForm):
    username = NameField(validators=[players.check_new_name])


class ChangePlayerForm(auth_forms.UserChangeForm):
    lift_lock = forms.BooleanField(
        label=_("Lift the login lock"),
        required=False,
        help_text=_("Too many wrong passwords have locked this name for a while."),
    )

    class Meta:
        field_classes = {"username": NameField}

    def clean_username(self) -> str:
        """Check only a changed name, since an imported one may break the rules for new ones."""
        name: str = self.cleaned_data["username"]
        if "username" in self.changed_data:
            players.check_new_name(name, renamed=self.instance)
        return name

    def clean(self) -> None:
        super().clean()
        if players.is_last_superuser(self.instance):
            last = _("This is the last superuser. Make another one first, or nobody is in charge.")
            for name in ("is_active", "is_staff", "is_superuser"):
                if not self.cleaned_data.get(name, True):
                    self.add_error(name, last)


class ResetPasswordForm(BoundedPasswords, auth_forms.AdminPasswordChangeForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # A password is the only way in, so there is nothing to switch it off for.
        self.fields.pop("usable_password", None)
        self.fields["password1"].required = self.fields["password2"].required = True

    def save(self, commit: bool = True) -> Any:
        """Save the password, and lift the login lock that the player's tries may have caused."""
        login_locks.lift(self.user)
        super().save(commit=False).save(update_fields=["password"])
        return self.user


class CorrectionForm(forms.Form):
    amount = WholeNumberField(
        label=_("Amount"),
        min_value=-ledger.LARGEST_CORRECTED_PURSE,
        max_value=ledger.LARGEST_CORRECTED_PURSE,
        help_text=_("100 gives gold, -100 takes it away."),
    )
    reason = forms.CharField(
        label=_("Reason"), max_length=200, widget=forms.TextInput({"class": "vLargeTextField"})
    )
    is_meant_again = forms.BooleanField(label=_("Enter it a second time"), required=False)
    # Lets the ledger recognise a form that is sent twice.
    form_id = forms.SlugField(
        max_length=32, initial=lambda: secrets.token_hex(16), widget=forms.HiddenInput
    )

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if amount == 0:
            raise forms.ValidationError(_("A correction of 0 would change nothing."))
        return amount
