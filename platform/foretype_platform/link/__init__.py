"""The pipes between a back end and its key process, the small one that can hold keys up.

`parent` is the daemon's end and `child` the key process's. They are apart so that the key process
never imports asyncio.
"""
