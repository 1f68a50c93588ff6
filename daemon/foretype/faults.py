"""Reporting faults without their messages, which may hold typed text."""

import logging
import sys
import threading
import traceback

log = logging.getLogger("foretype")


def report(error: BaseException) -> None:
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("Internal error, please report it: %s\n%s", type(error).__name__, frames)


def set_up_logging() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_is_safe)
    logging.basicConfig(level=logging.INFO, format="%(message)s", handlers=[handler], force=True)
    sys.excepthook = lambda _kind, error, _frames: report(error)
    threading.excepthook = lambda fault: report(fault.exc_value or fault.exc_type())
    sys.unraisablehook = lambda fault: report(fault.exc_value or fault.exc_type())


def _is_safe(record: logging.LogRecord) -> bool:
    """Libraries log their calls' arguments and results, so only our own lines pass."""
    if record.exc_info and record.exc_info[1]:
        report(record.exc_info[1])
        return False
    return record.name.startswith("foretype")
