"""The Windows back end.

The key process (`hooks`, `listening`, `decoder`, `sender`) holds the low-level hooks and does
nothing slow. Fields are read in the daemon, on a thread of their own (`fields`), because that means
waiting for other programs: classic edit controls in `classic`, and everything else in `automation`.
"""
