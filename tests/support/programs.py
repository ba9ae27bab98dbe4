import os
import shutil

import pytest


def require(*names):
    """The path of the first of these programs that is installed. Only CI must have one."""
    search_path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/usr/local/sbin"])
    for name in names:
        if found := shutil.which(name, path=search_path):
            return found
    return missing(names[0])


def missing(name):
    reason = f"{name} is not installed"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
