"""The key process, made to take keys in the midst of a burst and with no attempt for the edit."""

from foretype_platform.link.child import serve
from foretype_platform.x11 import arrivals, injection, process

injection.ATTEMPTS = 0
injection.BURST = arrivals.WAITING_LIMIT
serve(process.main)
