import pytest
from django.core.management import CommandError

from .support import everything_stored, import_logd


@pytest.fixture
def run(db, tmp_path):
    """Imports this SQL, and gives the lines of the summary."""

    def run(sql, *options, edition="0.9.7"):
        path = tmp_path / "dump.sql"
        path.write_bytes(sql.encode() if isinstance(sql, str) else sql)
        return import_logd(path, *options, edition=edition)

    return run


@pytest.fixture
def refusal(run):
    """The message that this SQL is refused with, once it is seen that nothing changed."""

    def refusal(sql, *options, edition="0.9.7"):
        before = everything_stored()
        with pytest.raises(CommandError) as caught:
            run(sql, *options, edition=edition)
        assert everything_stored() == before
        return str(caught.value)

    return refusal
