"""Words after an elided form, as in French `l'eau`.

A model knows the common ones whole, so that one pick gives `qu'il`. Any other word can follow an
elision too, and that is found by asking what follows the full form: `l'ana` as `le ana`.
"""

import unicodedata
from collections.abc import Callable
from dataclasses import replace

from foretype_engine.casing import case_of
from foretype_engine.document import Query
from foretype_engine.languages import Rules
from foretype_engine.text import fold

Written = Callable[[str], str | None]
"""A text as it is to be listed, or None if it may not be."""

_ELIDES_BEFORE = frozenset("aeiouyhæœ")


def offers(
    query: Query,
    rules: Rules,
    count: int,
    written: Written,
    rank: Callable[[Query, Written], list[str]],
) -> list[str]:
    """What `rank` lists for the query, filled up with what the language's elisions allow."""
    whole = rank(query, written)
    head = rules.elision(query.typed)
    rest = query.typed[len(head) :]
    if not head:
        return whole + _bare_forms(query, rules, written)[: count - len(whole)]
    is_name = rest[:1].isupper() and not query.typed.isupper()

    def is_correction(text: str) -> bool:
        return not fold(text).startswith(query.prefix)

    if len(whole) >= count and not is_name and not any(map(is_correction, whole)):
        return whole

    def joined(word: str) -> str | None:
        initial = unicodedata.normalize("NFD", word.lower())[0]
        return written(head + word) if initial in _ELIDES_BEFORE else None

    after = query.then(rules.elisions[fold(head)])
    prefix, case = query.prefix[len(head) :], case_of(rest, after.written)
    split = rank(replace(after, typed=rest, prefix=prefix, case=case), joined)
    both = dict.fromkeys(split + whole if is_name else whole + split)
    return sorted(both, key=is_correction)[:count]


def _bare_forms(query: Query, rules: Rules, written: Written) -> list[str]:
    """Such as `quoiqu'`, for the next word to be added to."""
    forms = [form for form in rules.elisions if query.prefix and form.startswith(query.prefix)]
    return [text for form in forms if (text := written(query.typed + form[len(query.prefix) :]))]
