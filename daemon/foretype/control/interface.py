"""The names and methods that the daemon and its clients agree on."""

from typing import NamedTuple

from foretype.errors import UserError

NAME = "org.foretype.Foretype"
PATH = "/org/foretype/Foretype"
INTERFACE = "org.foretype.Foretype1"
REFUSED = f"{INTERFACE}.Error.Refused"


class Method(NamedTuple):
    """The names and D-Bus types of the arguments and of the result."""

    takes: dict[str, str]
    gives: str = ""


METHODS = {
    "Status": Method({}, "a{sv}"),
    "Pause": Method({}),
    "Resume": Method({}),
    "ProcessId": Method({}, "u"),
    "Quit": Method({}),
    "OpenSettings": Method({}),
    "StartRecording": Method({"file": "s"}),
    "StopRecording": Method({}),
    "Suggest": Method({"text": "s", "count": "i"}, "a(si)"),
    "Learn": Method({"text": "s"}),
}


class NotRunning(UserError):
    def __init__(self) -> None:
        super().__init__("Foretype is not running. `foretype start` starts it.")


class AlreadyRunning(UserError):
    def __init__(self) -> None:
        super().__init__("Foretype is already running on this desktop. `foretype quit` ends it.")


class NoAnswer(UserError):
    def __init__(self) -> None:
        super().__init__("Foretype is running but does not answer.")
