import pytest


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path / "here"
    settings.DATA_DIR.mkdir()
    monkeypatch.delenv("SECRET_KEY", raising=False)
