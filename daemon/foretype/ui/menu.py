"""The tray's menu as plain data, which both trays draw."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from foretype.config_check import Where
from foretype.settings import AppRule, Settings
from foretype.views import Status
from foretype_engine import languages

Changes = Mapping[Where, object]
Action = Literal["pause", "resume", "settings", "quit"] | Changes

SUGGESTING = {None: "Suggest where it is safe", True: "Always suggest", False: "Never suggest"}
LEARNING = {None: "Learn from documents", True: "Learn from other fields too", False: "Never learn"}


@dataclass(frozen=True)
class Item:
    """With no label it is a separator, and with no action or children, a line of information."""

    label: str = ""
    action: Action | None = None
    checked: bool | None = None
    radio: bool = False
    children: tuple["Item", ...] = field(default=())


def describe(status: Status) -> str:
    state = {
        "on": "Foretype is on",
        "paused": "Foretype is paused",
        "off-the-record": "Off the record: nothing is learned",
        "silent": f"Silent here: {status.reason}" if status.reason else "Silent in this field",
    }[status.state]
    return f"{state}, recording keys" if status.recording else state


def build(status: Status, app: str, settings: Settings) -> tuple[Item, ...]:
    """`app` is the application last written in, as opening the menu may move the focus."""
    paused, private = status.state == "paused", settings.privacy.off_the_record
    saved = status.keystrokes_saved
    return (
        Item(describe(status)),
        Item(f"{saved:,} keystroke{'' if saved == 1 else 's'} saved"),
        Item(),
        Item("Pause", "resume" if paused else "pause", checked=paused),
        Item("Off the record", {("privacy", "off_the_record"): not private}, checked=private),
        *([Item(f"In {app}", children=_rules(app, settings))] if app else []),
        Item("Language", children=_languages(settings)),
        Item(),
        Item("Settings…", "settings"),
        Item("Quit", "quit"),
    )


def languages_on(settings: Settings) -> tuple[str, ...]:
    return settings.suggestions.languages or (languages.from_locale(),)


def toggle_language(settings: Settings, code: str) -> Changes:
    """The last one stays on."""
    on = languages_on(settings)
    wanted = tuple(other for other in on if other != code) if code in on else (*on, code)
    return {("suggestions", "languages"): wanted or on}


def _languages(settings: Settings) -> tuple[Item, ...]:
    return tuple(
        Item(name, toggle_language(settings, code), checked=code in languages_on(settings))
        for code, name in languages.NAMES.items()
    )


def _rules(app: str, settings: Settings) -> tuple[Item, ...]:
    rule = settings.apps.get(app, AppRule())

    def choices(name: str, labels: Mapping[bool | None, str]) -> list[Item]:
        return [
            Item(label, {("apps", app, name): value}, getattr(rule, name) is value, radio=True)
            for value, label in labels.items()
        ]

    return (*choices("suggest", SUGGESTING), Item(), *choices("learn", LEARNING))
