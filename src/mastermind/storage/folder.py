"""Where the user's data lives."""

import os
from pathlib import Path


def data_folder() -> Path:
    """`MASTERMIND_HOME`, or this platform's folder for application data. It may not exist yet."""
    if home := os.environ.get("MASTERMIND_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("mastermind", appauthor=False)
