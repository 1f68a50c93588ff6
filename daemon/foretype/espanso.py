"""Reads the plain text matches in espanso's files as abbreviations."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from foretype.errors import UserError
from foretype_engine.abbreviations import UNTYPABLE
from foretype_engine.text import MAX_WORD
from foretype_engine.textfiles import check_size, read_text

MAX_BYTES = 4 << 20
# Variables can run commands, and the cursor hint needs arrow keys.
_NOT_PLAIN = ("{{", "$|$")


@dataclass
class Matches:
    plain: dict[str, str] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)
    """For each match that was left out: where it is, and why."""


def read(paths: list[Path]) -> Matches:
    """A folder stands for the YAML files under it."""
    matches = Matches()
    for path in paths:
        files = sorted(filter(Path.is_file, path.rglob("*.y*ml"))) if path.is_dir() else [path]
        if not files:
            raise UserError(f"{path}: no file in this folder ends in .yml or .yaml")
        for file in files:
            entries = _entries(file)
            if entries is None and not path.is_dir():
                raise UserError(f"{file}: has no list of `matches`, so it isn't a match file")
            for entry in entries or []:
                if problem := _take(entry, matches.plain):
                    matches.skipped.append(f"{file}, line {entry.start_mark.line + 1}: {problem}")
    return matches


def _entries(file: Path) -> list[yaml.Node] | None:
    try:
        # Nodes keep their lines, and leave `no` and `007` as they were written.
        root = yaml.compose(read_text(file, MAX_BYTES), Loader=yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        line = f", line {mark.line + 1}" if mark else ""
        problem = f": {error.problem}" if isinstance(error, yaml.MarkedYAMLError) else ""
        raise UserError(f"{file}{line}: not valid YAML{problem}") from None
    matches = _fields(root).get("matches")
    if isinstance(matches, yaml.SequenceNode):
        _check_aliases(matches, file)
        return list(matches.value)
    return [] if matches and not matches.value else None


def _check_aliases(matches: yaml.SequenceNode, file: Path) -> None:
    """Through aliases and lists of triggers, a small file can stand for an enormous one."""
    size = 0
    for fields in map(_fields, matches.value):
        triggers = _triggers(fields)
        size += len(fields) + sum(map(len, triggers))
        size += (len(triggers) or 1) * (1 + sum(map(len, _texts(fields.get("replace")))))
        check_size(file, size, MAX_BYTES)


def _take(entry: yaml.Node, plain: dict[str, str]) -> str:
    """Adds the entry to `plain`, or says why not."""
    fields = _fields(entry)
    triggers = _triggers(fields)
    replace = fields.get("replace")
    if not triggers or not isinstance(replace, yaml.ScalarNode) or not replace.value.strip():
        return "not a trigger with plain text to replace it"
    if "vars" in fields or any(sign in replace.value for sign in _NOT_PLAIN):
        return "uses variables or moves the cursor"
    if any(UNTYPABLE.search(text) for text in [*triggers, replace.value]):
        return "holds a tab or another control character"
    if any(len(trigger.split()) != 1 or len(trigger) > MAX_WORD for trigger in triggers):
        return f"a short form has no spaces, and up to {MAX_WORD} characters"
    plain.update(dict.fromkeys(map(str.strip, triggers), replace.value.rstrip("\n")))
    return ""


def _fields(node: yaml.Node | None) -> dict[str, yaml.Node]:
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return {key.value: value for key, value in pairs if isinstance(key, yaml.ScalarNode)}


def _triggers(fields: dict[str, yaml.Node]) -> list[str]:
    return [*_texts(fields.get("trigger")), *_texts(fields.get("triggers"))]


def _texts(node: yaml.Node | None) -> Iterator[str]:
    for item in node.value if isinstance(node, yaml.SequenceNode) else [node]:
        if isinstance(item, yaml.ScalarNode):
            yield item.value
