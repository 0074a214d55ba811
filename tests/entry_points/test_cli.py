import sys
from pathlib import Path

import pytest

from bayes_widgets import cli

SHIPPED = Path(__file__).parents[2] / "notebooks"


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """What JupyterLab would have been started with. The browser tests start it for real."""
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "open_lab", lambda folder, options: calls.append((folder, options)))
    return calls


def test_every_notebook_is_copied_and_edits_are_kept(opened, capsys):
    folder = Path("my course", "week 1")
    cli.main(["lab", str(folder)])
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {
        path.name: path.read_bytes() for path in SHIPPED.glob("*.ipynb")
    }
    (folder / cli.TOUR).write_text("my notes")
    cli.main(["lab", str(folder)])
    assert (folder / cli.TOUR).read_text() == "my notes"
    assert "0 copied" in capsys.readouterr().out


def test_options_go_to_jupyterlab_and_are_not_taken_for_the_folder(opened):
    cli.main(["lab", "--port", "9000"])
    cli.main(["lab", "here", "--no-browser"])
    assert opened == [(Path("bayes-notebooks"), ["--port", "9000"]), (Path("here"), ["--no-browser"])]


def test_without_jupyterlab_it_says_how_to_get_it_and_writes_nothing(opened, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlab", None)
    with pytest.raises(SystemExit, match=r'pip install "\.\[lab\]"'):
        cli.main(["lab"])
    assert not list(Path().iterdir())


def test_a_file_in_place_of_the_folder_is_refused(opened):
    Path("taken").write_text("data")
    with pytest.raises(SystemExit, match="Cannot put the notebooks in taken"):
        cli.main(["lab", "taken"])
    assert Path("taken").read_text() == "data"
