from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from casino.accounts import names, players
from casino.accounts.models import Player
from wuerfelkrieg.formats.text import tidy

LONGEST_PASSWORD = 1000


class NameField(forms.CharField):
    """A player's name, tidied. Django's own field folds by NFKC, and would lock out `Eva²`."""

    def __init__(self, **options: Any) -> None:
        attrs = {"autofocus": True, "autocomplete": "username", "autocapitalize": "none"}
        super().__init__(**{**options, "label": _("Name"), "widget": forms.TextInput(attrs)})

    def to_python(self, value: Any) -> str:
        MaxLengthValidator(names.LONGEST_TYPED)(value or "")
        return tidy(super().to_python(value) or "")


class BoundedPasswords(forms.BaseForm):
    """Limits the length of a form's password fields, which Django leaves open."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for field in self.fields.values():
            if isinstance(field.widget, forms.PasswordInput):
                field.validators.append(MaxLengthValidator(LONGEST_PASSWORD))


class LoginForm(BoundedPasswords, AuthenticationForm):
    username = NameField()
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The name or the password is wrong, or the account is locked."),
    }


class SignUpForm(BoundedPasswords, forms.Form):
    username = NameField()
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("At least 8 characters, and not your name."),
    )
    password_again = forms.CharField(
        label=_("Password again"),
        strip=False,
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("Optional, but it catches a typo that only an admin could mend."),
    )

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        players.check_new_name(name)
        return name

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        newcomer = Player(username=self.cleaned_data.get("username", ""))
        password_validation.validate_password(password, newcomer)
        return password

    def clean_password_again(self) -> None:
        again = self.cleaned_data["password_again"]
        if again and again != self.cleaned_data.get("password", again):
            raise forms.ValidationError(PasswordChangeForm.error_messages["password_mismatch"])


class ChangePasswordForm(BoundedPasswords, PasswordChangeForm):
    def __init__(self, request: HttpRequest, data: Any) -> None:
        super().__init__(request.user, data)
        self.request = request

    def clean_old_password(self) -> str:
        return _own_password(self.request, self.cleaned_data["old_password"])

    def store(self) -> bool:
        """Save the new password and return True, unless it was changed elsewhere meanwhile."""
        unchanged = Player.objects.filter(pk=self.user.pk, password=self.user.password)
        return bool(unchanged.update(password=self.save(commit=False).password))


class DeleteAccountForm(BoundedPasswords, forms.Form):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, data: Any) -> None:
        super().__init__(data)
        self.request = request

    def clean_password(self) -> str:
        return _own_password(self.request, self.cleaned_data["password"])


def _own_password(request: HttpRequest, typed: str) -> str:
    """Check the user's password as a login does, so that a wrong one counts toward the lock."""
    player = authenticate(request, username=request.user.get_username(), password=typed)
    if player is None or player.pk != request.user.pk:
        raise forms.ValidationError(_("That is not your password."))
    # The check may have renewed an outdated hash.
    request.user.password = player.password
    return typed
