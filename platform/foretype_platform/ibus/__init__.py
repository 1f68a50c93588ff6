"""Keys and text through IBus, as an input method. Needs no special rights."""
