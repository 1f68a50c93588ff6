"""All of Foretype's behaviour, with no I/O and no clock. Start at `composer`."""
