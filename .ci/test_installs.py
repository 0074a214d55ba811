"""Each way of installing gives a live explorer outside the checkout, with no node and no network."""

import subprocess
import zipfile

import pytest
from browser.hosts import assert_tour_opens_live
from browser.jupyter import LAB_OPTIONS, chromium, serve
from environments import UV, environment, install, run, snapshot


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = snapshot(tmp_path_factory.mktemp("source"))
    for litter in ("bayes_widgets/render/canvas/node_modules/a.js", "notebooks/.ipynb_checkpoints/a.ipynb"):
        (folder / litter).parent.mkdir()
        (folder / litter).touch()
    return folder


@pytest.fixture(scope="module")
def wheel(source):
    run(*UV, "build", cwd=source)  # by way of the source distribution, so that is checked too
    [built] = source.glob("dist/*.whl")
    return built


def test_the_wheel_is_small_typed_and_free_of_litter(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {"bayes_widgets/py.typed", "bayes_widgets/__init__.pyi"} <= set(names)
    assert not [name for name in names if "node_modules" in name or "checkpoints" in name]
    assert wheel.stat().st_size < 1e6


@pytest.mark.parametrize("way", ["editable", "wheel", "git"])
def test_an_install_opens_the_tour(way, source, wheel, tmp_path, monkeypatch):
    project = {"editable": ["--editable", source], "wheel": [wheel], "git": [f"git+{source.as_uri()}"]}[way]
    commands = environment(tmp_path / "environment", *project)
    command = [commands / "bayes-widgets", "lab", tmp_path / "course"]
    assert '".[lab]"' in subprocess.run(command, capture_output=True, text=True, timeout=60).stderr

    install(commands, "--requirement", source / "pyproject.toml", "--extra", "lab")
    with chromium() as browser:
        monkeypatch.setenv("PATH", str(commands))
        with serve([*command, *LAB_OPTIONS]) as server:
            assert_tour_opens_live(server, browser)
    shipped = {path.name for path in source.glob("notebooks/*.ipynb")}
    assert {path.name for path in tmp_path.glob("course/*.ipynb")} == shipped
