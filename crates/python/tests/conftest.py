import os
import subprocess

import pytest


@pytest.fixture
def command():
    """Runs the command, which $GRIDWRIGHT names unless it is on the path."""

    def run(*words):
        program = os.environ.get("GRIDWRIGHT", "gridwright")
        words = [program, *map(str, words)]
        return subprocess.run(words, capture_output=True, text=True, check=False)

    return run
