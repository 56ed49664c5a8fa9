import tempfile
from functools import cache

import pytest

from treegen.export import site

draw_icon = cache(site.draw_icon)


@pytest.fixture(autouse=True)
def own_temporary_folder(tmp_path_factory, monkeypatch):
    """The projects' locks go there."""
    folder = str(tmp_path_factory.getbasetemp())
    monkeypatch.setenv("TMPDIR", folder)
    monkeypatch.setattr(tempfile, "tempdir", folder)


@pytest.fixture(autouse=True)
def draw_each_icon_once(monkeypatch):
    monkeypatch.setattr(site, "draw_icon", draw_icon)
