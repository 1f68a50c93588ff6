"""Turns the tables of config.toml into Settings, or says which setting is wrong and why."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import fields
from typing import Any, Literal, get_args, get_origin

from foretype import chords
from foretype.settings import AppRule, Settings
from foretype_engine import languages
from foretype_engine.abbreviations import UNTYPABLE

Where = tuple[str, ...]
"""A setting's tables and name, such as ("privacy", "learn")."""

RANGES: dict[Where, tuple[int, int]] = {
    ("keys", "tremor_ms"): (0, 5000),
    ("suggestions", "count"): (1, 12),
    ("lsa", "context_length"): (1, 1000),
    ("lsa", "dimensions"): (0, 2000),
    ("appearance", "font_size"): (6, 72),
    ("switches", "interval_ms"): (100, 30_000),
    ("switches", "first_delay_ms"): (0, 30_000),
    ("switches", "loops"): (1, 100),
    ("switches", "minimum_hold_ms"): (0, 10_000),
    ("switches", "ignore_repeats_ms"): (0, 10_000),
    ("board", "dwell_ms"): (200, 10_000),
    ("board", "height_percent"): (20, 70),
}
"""Where the default is 0, meaning none, 0 is allowed as well."""

LONGEST_SHORT_FORM = 64
_WANTED = {bool: "true or false", int: "a whole number", str: "text in quotes"}


class Mistake(Exception):
    """Its message says what is wrong with `where`. `other` is a setting that shares the blame."""

    def __init__(self, where: Where, problem: str, other: Where = ()) -> None:
        super().__init__(problem)
        self.where = where
        self.other = other


def check(tables: Mapping[str, Any]) -> Settings:
    settings: Settings = _record(Settings, tables, ())
    _check_clashes(settings)
    _check_switches(settings)
    _check_languages(settings)
    return settings


def _record(kind: Any, table: object, where: Where) -> Any:
    known = {field.name: field for field in fields(kind)}
    values = {}
    for name, value in _table(table, where).items():
        if name not in known:
            raise Mistake((*where, name), f"there is no such setting{_hint(name, known, where)}")
        values[name] = _value(known[name].type, value, (*where, name), known[name].default)
    return kind(**values)


def _table(value: object, where: Where) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise Mistake(where, f"must be a table: put its settings under [{'.'.join(where)}]")
    return value


def _hint(name: str, known: Collection[str], where: Where) -> str:
    from difflib import get_close_matches

    for table in fields(Settings):
        if hasattr(table.default, name) and name.isidentifier() and name[0] != "_":
            return f" here; it belongs under [{table.name}]"
    if close := get_close_matches(name.lower(), list(known), 1):
        return f"; did you mean {close[0]}?"
    return f"; {'.'.join(where) or 'the file'} has {', '.join(known)}"


def _value(kind: Any, value: Any, where: Where, default: object) -> Any:
    if where == ("apps",):
        return _apps(value)
    if where == ("abbreviations",):
        return _abbreviations(value)
    if len(where) == 1:
        return _record(kind, value, where)
    if get_origin(kind) is Literal:
        if value not in get_args(kind):
            raise Mistake(where, f"must be one of {', '.join(map(json.dumps, get_args(kind)))}")
        return value
    if get_origin(kind) is tuple:
        if not isinstance(value, list) or not all(isinstance(v, str) and v for v in value):
            raise Mistake(where, 'must be a list of texts in quotes, such as ["a", "b"]')
        return tuple(_text(item, where) for item in value)
    kind = bool if kind == bool | None else kind
    if type(value) is not kind:
        raise Mistake(where, f"must be {_WANTED[kind]}")
    if kind is int:
        return _number(value, where, default)
    return _text(value, where) if kind is str else value


def _number(value: int, where: Where, default: object) -> int:
    low, high = RANGES.get(where, (0, 1_000_000))
    if value != default and not low <= value <= high:
        zero = "0, or " if default == 0 and low > 0 else ""
        raise Mistake(where, f"must be {zero}from {low} to {high}")
    return value


def _text(value: str, where: Where) -> str:
    spell: Callable[[str], str] = str
    if where[0] == "keys":
        spell = chords.chord
    elif where[0] == "switches":
        spell = chords.switch
    elif where == ("suggestions", "languages"):
        spell = str.lower
    if "\0" in value:
        raise Mistake(where, "holds a null character")
    try:
        return value and spell(value)
    except ValueError as error:
        raise Mistake(where, str(error)) from None


def _apps(table: object) -> dict[str, AppRule]:
    rules = {}
    for name, rule in _table(table, ("apps",)).items():
        if name.lower() in rules:
            raise Mistake(("apps", name), "this application has a rule already")
        rules[name.lower()] = _record(AppRule, rule, ("apps", name))
    return rules


def _abbreviations(table: object) -> dict[str, str]:
    abbreviations = dict(_table(table, ("abbreviations",)))
    for short, expansion in abbreviations.items():
        where = ("abbreviations", short)
        if short.split() != [short]:
            raise Mistake(where, "a short form must be one word, with no spaces")
        if len(short) > LONGEST_SHORT_FORM:
            raise Mistake(where, f"a short form may have {LONGEST_SHORT_FORM} characters at most")
        if isinstance(expansion, Mapping):
            raise Mistake(where, 'put a short form that has a full stop in quotes: "e.g" = …')
        if not isinstance(expansion, str) or not expansion.strip():
            raise Mistake(where, "must be the text to type, in quotes")
        if UNTYPABLE.search(short + expansion):
            raise Mistake(where, "holds a tab or another control character, which is a key")
    return abbreviations


def _check_clashes(settings: Settings) -> None:
    keys = settings.keys
    bound = [("pick", chord) for chord in keys.pick]
    bound += [(f.name, getattr(keys, f.name)) for f in fields(keys) if f.type is str]
    owners: dict[str, str] = {}
    for name, chord in bound:
        if chord in owners:
            other = owners[chord]
            problem = (
                "is listed twice" if other == name else f"is both keys.{other} and keys.{name}"
            )
            raise Mistake(("keys", name), f"{chord} {problem}", ("keys", other))
        if chord:
            owners[chord] = name


def _check_switches(settings: Settings) -> None:
    switches = settings.switches
    if switches.select and switches.select == switches.step:
        raise Mistake(("switches", "step"), "must be another switch than switches.select")
    if switches.select and switches.method == "step" and not switches.step:
        raise Mistake(("switches", "method"), '"step" needs a second switch, in switches.step')


def _check_languages(settings: Settings) -> None:
    if settings.suggestions.model:
        return
    for code in settings.suggestions.languages:
        if code not in languages.NAMES:
            raise Mistake(
                ("suggestions", "languages"),
                f'"{code}" is not one of {", ".join(languages.NAMES)}; '
                "for another language, set suggestions.model",
            )
