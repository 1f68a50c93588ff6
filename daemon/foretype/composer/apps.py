"""Per-application rules: the user's own, over the ones that ship."""

from foretype.settings import AppRule, Settings

# Code editors and spreadsheets have completion of their own, and need Tab and the F keys.
_CODE_EDITORS = """
    android-studio atom clion code code-insiders code-oss codeblocks codium cursor devenv eclipse
    emacs geany gnome-builder goland gvim idea idea64 kdevelop neovide netbeans notepad++ nvim
    nvim-qt phpstorm pulsar pycharm pycharm64 qtcreator rider rstudio rubymine spyder sublime_text
    thonny vim vscode vscodium webstorm zed
"""
_SPREADSHEETS = "calligrasheets excel gnumeric libreoffice-calc localc scalc"
_OFF = frozenset(_CODE_EDITORS.split() + _SPREADSHEETS.split())
_OFF_PREFIXES = ("jetbrains-",)


def rule_for(app: str, settings: Settings) -> AppRule:
    own = settings.apps.get(app, AppRule())
    if own.suggest is None and (app in _OFF or app.startswith(_OFF_PREFIXES)):
        return AppRule(suggest=False, learn=bool(own.learn))
    return own
