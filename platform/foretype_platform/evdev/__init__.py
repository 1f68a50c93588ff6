"""Keys from the kernel's input devices, sent on through uinput. Works under any compositor."""
