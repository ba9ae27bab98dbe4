"""Make `save()` write only the change that a host has made to its gold field.

Django writes back every value that it has read, which would undo any match played since.
"""

from copy import copy
from typing import Any

from django.db.models import F, Model
from django.db.models.functions import Coalesce
from django.forms import BoundField

# Keys in a row's `__dict__`, so that copies and pickles keep them. AS_READ is the gold from which
# a change is counted. It is missing once the host has assigned a number of its own.
AS_READ, BEING_SAVED = "_wuerfelkrieg_as_read", "_wuerfelkrieg_being_saved"


class Gold(int):
    """An int that knows which row it was read from. That tells `gold += 5` from `gold = 42`."""

    row: Any

    def of(self, row: Model) -> "Gold":
        self.row = row
        return self

    def __add__(self, other: Any) -> Any:
        total = int(self) + other
        return Gold(total).of(self.row) if isinstance(total, int) else total

    def __sub__(self, other: Any) -> Any:
        return self + -other if isinstance(other, int) else NotImplemented

    def __reduce__(self) -> Any:
        return int, (int(self),)

    __radd__ = __add__


class Stored(int):
    """Gold as the database holds it now. Assigning it keeps a host's unsaved `+= 5` on top."""


class Guard:
    """A descriptor for the gold field that keeps a stale `save()` from undoing a match."""

    def __init__(self, field: Any) -> None:
        self.field, self.name, self.unguarded = field, field.attname, copy(field)
        setattr(field.model, self.name, self)
        field.model._wuerfelkrieg_gold = self.name
        field.pre_save, field.get_db_prep_save = self.pre_save, self.get_db_prep_save
        field.clean, field.save_form_data = self.clean, self.save_form_data
        field.formfield, field.value_from_object = self.formfield, self.value_from_object

    def __get__(self, row: Model | None, model: object = None) -> Any:
        if row is None:
            return self
        if self.name not in vars(row):  # deferred
            row.refresh_from_db(fields=[self.name])
            vars(row)[AS_READ] = vars(row)[self.name]
        value = vars(row)[self.name]
        return Gold(value).of(row) if isinstance(value, int) else value

    def __set__(self, row: Model, value: Any) -> None:
        state, source = vars(row), value.row if isinstance(value, Gold) else None
        if isinstance(value, Stored):
            if not isinstance(state.get(self.name), int | None):
                return  # the host's own F(), which its save will apply
            is_changed = AS_READ in state and self.name in state
            change = (state[self.name] or 0) - (state[AS_READ] or 0) if is_changed else 0
            state[self.name], state[AS_READ] = value + change, int(value)
            return
        # `refresh_from_db()` and `update_or_create()` bring gold from another instance of this row.
        twin = vars(source) if source is not row and source == row else {}
        if row._state.adding:
            state[AS_READ] = _plain(value)
        elif AS_READ in twin and twin[AS_READ] == twin.get(self.name):
            state[AS_READ] = twin[AS_READ]
        elif source is not row and not (value is None and state.get(self.name, 0) is None):
            state.pop(AS_READ, None)
        state[self.name] = _plain(value)

    def __delete__(self, row: Model) -> None:
        vars(row).pop(self.name, None)

    def pre_save(self, row: Model, add: bool) -> Any:
        """Return what `save()` writes: an F() with the host's change, or the host's own number."""
        value = _plain(self.unguarded.pre_save(row, add))
        vars(row).pop(BEING_SAVED, None)
        if add or row._state.adding or AS_READ not in vars(row):
            return value
        vars(row)[BEING_SAVED] = value
        if value == (as_read := vars(row)[AS_READ]):
            return F(self.name)
        return Coalesce(F(self.name), 0) + (value - (as_read or 0))

    def get_db_prep_save(self, value: Any, connection: Any) -> Any:
        """Note a change that `bulk_update()` writes, or the next `save()` would add it again."""
        if isinstance(value, Gold) and vars(value.row).get(self.name) == value:
            vars(value.row)[AS_READ] = int(value)
        return self.unguarded.get_db_prep_save(_plain(value), connection)

    def clean(self, value: Any, row: Model) -> Any:
        """Validate the gold, but keep it a `Gold`: `full_clean()` assigns the result."""
        cleaned = self.unguarded.clean(value, row)
        return value if isinstance(value, Gold) else cleaned

    def value_from_object(self, row: Model) -> Any:
        return _plain(getattr(row, self.name))

    def formfield(self, **options: Any) -> Any:
        ours = {"show_hidden_initial": True, "bound_field_class": GoldInForm}
        return self.unguarded.formfield(**ours | options)

    def save_form_data(self, row: Model, data: Any) -> None:
        if data != getattr(row, self.name):
            setattr(row, self.name, data)


class GoldInForm(BoundField):
    """Puts the present gold into a submitted form whose user has left the gold as it was shown."""

    def __init__(self, form: Any, field: Any, name: str) -> None:
        super().__init__(form, field, name)
        is_edit = hasattr(form, "instance") and not form.instance._state.adding
        if is_edit and self.data == form.data.get(self.html_initial_name, False):
            form.data = form.data.copy()
            form.data[self.html_name] = form.data[self.html_initial_name] = self.initial


def mark_saved(instance: Model, update_fields: Any = None, **signal: object) -> None:
    """Count further changes from the gold that was just saved. It receives every `post_save`."""
    name = getattr(instance, "_wuerfelkrieg_gold", "")
    if name and (update_fields is None or name in update_fields):
        state = vars(instance)
        # After our F(), Django 6 has replaced or dropped the host's number. Put it back.
        value = state[name] = state[AS_READ] = state.pop(BEING_SAVED, state.get(name, F(name)))
        if not isinstance(value, int | None):  # such as the host's own F(): read it when needed
            del state[name], state[AS_READ]


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, Gold) else value
