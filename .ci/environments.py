"""Clean copies of the project and clean environments to install them in."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
UV = [sys.executable, "-m", "uv", "--quiet"]


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def snapshot(folder):
    """A git repository of the project's files as they stand, committed or not, and nothing ignored."""
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split(
        "\0"
    ):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ["git", "-c", "user.name=check", "-c", "user.email=check@localhost", "-C", folder]
    for step in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--no-gpg-sign", "-m", "Snapshot"]):
        run(*git, *step)
    return folder


def environment(folder, *requirements, python=sys.executable):
    """Make one, and return its folder of commands."""
    run(*UV, "venv", "--python", python, folder)
    install(folder / "bin", *requirements)
    return folder / "bin"


def install(commands, *requirements):
    run(*UV, "pip", "install", "--python", commands / "python", *requirements)
