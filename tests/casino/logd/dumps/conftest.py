import pytest

from casino.logd.dumps import DumpError, read_accounts


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Reads the accounts from a file with this content."""
    path = tmp_path_factory.mktemp("dumps") / "dump"

    def read(content, table=None, codec=None):
        path.write_bytes(content)
        return read_accounts(path, table, codec=codec)

    return read


@pytest.fixture(scope="session")
def refusal(read):
    """The message that a file with this content is refused with."""

    def refusal(content, table=None):
        with pytest.raises(DumpError) as caught:
            read(content, table)
        return str(caught.value)

    return refusal
