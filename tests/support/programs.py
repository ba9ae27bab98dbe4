"""What only some tests need. Without it they are skipped, and fail in CI."""

import os
import shutil
from importlib import import_module
from importlib.util import find_spec

import pytest


def require(*names):
    """Return the path of the first of these programs that is installed."""
    search_path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/usr/local/sbin"])
    for name in names:
        if found := shutil.which(name, path=search_path):
            return found
    return missing(names[0])


def require_module(name):
    """Import a module of one of the tools in requirements-dev.txt."""
    package = name.partition(".")[0]
    if not find_spec(package):
        missing(f"{package} (requirements-dev.txt)")
    return import_module(name)


def missing(name):
    reason = f"{name} is not installed"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
