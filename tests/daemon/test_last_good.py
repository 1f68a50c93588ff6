import pytest

from foretype import last_good, paths
from foretype.errors import UserError
from foretype.settings import Privacy

GOOD = '[switches]\nselect = "F9"\n[apps.mail]\nsuggest = false\n'
MISTAKE = "[privacy]\nlearn = nope\n"


def start(text):
    paths.config_file().write_text(text)
    notices = []
    return last_good.at_start(notices.append), notices


def test_mistake_at_the_start_brings_the_last_good_settings_with_no_learning():
    good, notices = start(GOOD)
    assert (good.privacy, notices) == (Privacy(), [])
    settings, (notice,) = start(MISTAKE)
    assert (settings.switches, settings.apps) == (good.switches, good.apps)
    assert settings.privacy.off_the_record
    assert "config.toml, line 2: learn" in notice
    assert paths.config_file().read_text() == MISTAKE


@pytest.mark.parametrize("earlier", [[], [""], [GOOD, ""]])
def test_mistake_never_brings_the_defaults(earlier):
    for text in earlier:
        start(text)
    with pytest.raises(UserError, match="line 2"):
        start(MISTAKE)


def test_copy_follows_a_change_made_while_running():
    start('[abbreviations]\npin = "my old secret"\n')
    paths.config_file().write_text(GOOD)
    last_good.load()
    assert not any("secret" in file.read_text() for file in paths.data_folder().iterdir())
    assert start(MISTAKE)[0].switches.select == "F9"
