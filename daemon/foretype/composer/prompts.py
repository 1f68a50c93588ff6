"""Telling writing from passwords in fields that don't say which they hold, such as terminals."""

from collections import Counter

import regex

OFFER_WORDS = 3
LOOKED_AT = 6  # words at the end of the line

# Commands that commonly ask for a password or a passphrase on the next line.
_ASKS = regex.compile(
    r"""(?x) (?<![\w.-])
    (sudo(edit)? | su | doas | run0 | pkexec | login | kinit | newgrp | chsh
    | ssh(-[\w-]+)? | sshfs | scp | sftp | ftp | telnet | mosh | rsync | git | svn
    | keytool | ansible[\w-]* | runas
    | mysql\w* | mariadb | psql | pg_\w+ | mongo\w* | smbclient | unzip | 7z
    # These are everyday words too, so they count only where a command can start.
    | (?<= (^ | [;&|(`/]) \s* (\w+=\S* \s+)* ) (age | pass | vault | mount(\.\w+)?))
    (?![\w-])"""
)
# These set a new one, so they ask for it twice, and after other questions.
_ASKS_OFTEN = regex.compile(
    r"(?<![\w.-])(\w*passwd|ssh-keygen|cryptsetup|adduser|gpg2?|openssl|ansible-vault)(?![\w-])"
)
MOST_PROMPTS = 4  # sudo's own, a file or the old password, the new one, and the new one again
_RECALLS = frozenset({"Up", "KP_Up", "Ctrl+r", "Ctrl+p", "Ctrl+Shift+v", "Shift+Insert"})
_ENDINGS = ".,;:!?"


def finished_words(line: str) -> tuple[str, ...]:
    """The last few runs of the line that a space has followed."""
    runs = line[-400:].split(" ")[:-1]
    return tuple(run.rstrip(_ENDINGS) for run in runs if run)[-LOOKED_AT:]


def earns_offer(line: str, known: frozenset[str]) -> bool:
    words = finished_words(line)[-OFFER_WORDS:]
    return line.endswith(" ") and len(words) == OFFER_WORDS and known.issuperset(words)


class PromptWatch:
    """Remembers, for each application, how many of its next lines may be passwords."""

    def __init__(self) -> None:
        self._asking: Counter[str] = Counter()
        self._about_to_ask: Counter[str] = Counter()

    def is_asking(self, app: str) -> bool:
        return self._asking[app] > 0

    def before_key(self, app: str, line: str, chord: str) -> None:
        """Called before any key that ends a run. A recalled command could be any, so it counts."""
        # ssh first asks whether to trust the host, and an empty answer brings a prompt back.
        asks_again = self.is_asking(app) and chord == "Return" and line in ("yes", "")
        if _ASKS_OFTEN.search(line):
            self._about_to_ask[app] = MOST_PROMPTS
        elif chord in _RECALLS or "!!" in line or _ASKS.search(line) or asks_again:
            self._about_to_ask[app] = max(1, self._about_to_ask[app])

    def line_ended(self, app: str) -> None:
        self._asking[app] = max(self._asking[app] - 1, self._about_to_ask.pop(app, 0))
