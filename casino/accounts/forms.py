from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

from casino.accounts import names
from casino.accounts.models import Player
from wuerfelkrieg.formats.text import tidy

LONGEST_PASSWORD = 1000


class NameField(forms.CharField):
    """Django's own field folds by NFKC, which would lock out an imported name such as `Eva²`."""

    def __init__(self, **options: Any) -> None:
        attrs = {"autofocus": True, "autocomplete": "username", "autocapitalize": "none"}
        super().__init__(**{**options, "label": _("Name"), "widget": forms.TextInput(attrs)})

    def to_python(self, value: Any) -> str:
        MaxLengthValidator(names.LONGEST_TYPED)(value or "")
        return tidy(super().to_python(value) or "")


class BoundedPasswords(forms.BaseForm):
    """Django's own password fields take any length."""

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
    username = NameField(validators=[names.validate_new_name])
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        validators=[password_validation.validate_password],
        help_text=_("At least 8 characters."),
    )

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if Player.objects.filter(login_key=names.login_key(name)).exists():
            raise forms.ValidationError(_("This name is taken."), code="taken")
        return name


class ChangePasswordForm(BoundedPasswords, PasswordChangeForm):
    def save(self, commit: bool = True) -> Any:
        """Hashing takes long enough for a ban to land meanwhile, which the whole row would undo."""
        super().save(commit=False).save(update_fields=["password"])
        return self.user
