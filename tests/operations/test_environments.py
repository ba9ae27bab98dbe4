import shutil
import subprocess
import sys

import pytest

from tests.support.installs import ROOT

START = (
    "import sys; sys.modules['fcntl'] = None; import environments;"
    "environments.run('.venv', [], ['-c', 'import sys; sys.exit(7)'])"
)


@pytest.mark.slow
def test_of_two_scripts_started_together_one_makes_the_environment(tmp_path):
    (tmp_path / "scripts").mkdir()
    shutil.copy(ROOT / "scripts" / "environments.py", tmp_path / "scripts")
    options = {"cwd": tmp_path / "scripts", "env": {}, "stderr": subprocess.PIPE, "text": True}
    starts = [subprocess.Popen([sys.executable, "-c", START], **options) for _ in range(2)]
    said = "".join(start.communicate()[1] for start in starts)
    assert [start.returncode for start in starts] == [7, 7], said
    assert said.count("Making a virtual environment") == 1


def test_a_failed_environment_leaves_the_cause_to_python(tmp_path):
    (tmp_path / "scripts").mkdir()
    shutil.copy(ROOT / "scripts" / "environments.py", tmp_path / "scripts")
    (tmp_path / ".venv").write_text("in the way")
    start = [sys.executable, "-c", START]
    said = subprocess.run(start, cwd=tmp_path / "scripts", capture_output=True, text=True).stderr
    assert "Could not make the environment; Python's message is above" in said
    assert "Debian" not in said
