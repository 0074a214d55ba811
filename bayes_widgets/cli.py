"""The ``bayes-widgets`` command."""

import argparse
import os
import shutil
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

TOUR = "00-tour.ipynb"
NO_LAB = """\
JupyterLab is not installed beside bayes_widgets. In the project's folder, add the `lab` extra:

    "{python}" -m pip install ".[lab]"
"""


def shipped_notebooks() -> list[Path]:
    """The tour and the lessons: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return sorted(package.glob("notebooks/*.ipynb")) or sorted(package.parent.glob("notebooks/*.ipynb"))


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy the notebooks that `folder` lacks, and return the copies. What is there is never touched."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [notebook for notebook in shipped_notebooks() if not os.path.lexists(folder / notebook.name)]
    return [shutil.copyfile(notebook, folder / notebook.name) for notebook in missing]


def open_lab(folder: Path, options: Sequence[str]) -> None:
    """Serve `folder` until interrupted. Authentication is Jupyter's own."""
    from jupyterlab.labapp import LabApp

    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in most containers
        options = ["--allow-root", *options]
    os.chdir(folder)
    server = LabApp.initialize_server(  # type: ignore[no-untyped-call]
        [f"--ServerApp.root_dir={Path.cwd()}", f"--LabApp.default_url=/lab/tree/{TOUR}", *options]
    )
    # Tells our JupyterLab extension to start the tour's explorer.
    server.web_app.settings.setdefault("page_config_data", {})["bayesWidgetsTour"] = TOUR
    server.start()


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="bayes-widgets", description="See the Bayes classifier, live.")
    parser.add_argument("--version", action="version", version=version("bayes-widgets"))
    lab = parser.add_subparsers(required=True).add_parser(
        "lab",
        help="copy the tour and the lessons to a folder, and open them in JupyterLab",
        description="Copy the tour and the lessons to DIR, keeping any already there, and open JupyterLab.",
        epilog="Options after DIR go to JupyterLab, such as --no-browser or --port=9000.",
        usage="%(prog)s [DIR] [JupyterLab options]",
    )
    lab.add_argument(
        "folder", metavar="DIR", nargs="?", type=Path, default="bayes-notebooks", help="default: %(default)s"
    )
    words = list(sys.argv[1:] if arguments is None else arguments)
    # Split at the first option ourselves: argparse would take the 9000 of `--port 9000` for DIR.
    theirs = (at for at, word in enumerate(words) if at and word[:1] == "-" and word not in ("-h", "--help"))
    split = next(theirs, len(words))
    folder = parser.parse_args(words[:split]).folder.expanduser()
    if find_spec("jupyterlab") is None:
        sys.exit(NO_LAB.format(python=sys.executable))
    try:
        copied = len(copy_notebooks(folder))
    except OSError as error:
        sys.exit(f"Cannot put the notebooks in {folder}: {error.strerror}. Name a folder you can write to.")
    kept = len(shipped_notebooks()) - copied
    note = f", {kept} kept as you left them (delete one to get it afresh)" if kept else ""
    print(f"Notebooks in {folder.resolve()}: {copied} copied{note}.", flush=True)
    open_lab(folder, words[split:])


if __name__ == "__main__":
    main()
