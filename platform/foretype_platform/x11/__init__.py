"""The X11 back end. `backend` runs in the daemon, and the other modules in the key process."""
