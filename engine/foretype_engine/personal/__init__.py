"""What Foretype learns from its user.

`lesson` turns settled text into counts, by the rules of what may be kept. `store` holds the counts
on disk and `writer` gets them there off the key path. `Personal` answers the predictor from them,
and `manage` is for the commands and the settings window.
"""

from foretype_engine.personal.counts import Followers
from foretype_engine.personal.memory import Personal

__all__ = ["Followers", "Personal"]
