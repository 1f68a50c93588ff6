"""The Foretype daemon: composer, run loop, windows and command line."""
