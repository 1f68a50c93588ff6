"""libxkbcommon's functions, typed for ctypes and loaded on first use."""

import ctypes
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from functools import cache
from typing import Any

from foretype_platform.backend import BackendError

Signatures = dict[str, tuple[Any, ...]]
"""Each function's result, then its arguments."""

_P, _U = c_void_p, c_uint32
_FUNCTIONS: Signatures = {
    "xkb_context_new": (_P, c_int),
    "xkb_context_set_log_level": (None, _P, c_int),
    "xkb_keymap_new_from_names": (_P, _P, _P, c_int),
    "xkb_keymap_new_from_string": (_P, _P, c_char_p, c_int, c_int),
    "xkb_keymap_unref": (None, _P),
    "xkb_keymap_min_keycode": (_U, _P),
    "xkb_keymap_max_keycode": (_U, _P),
    "xkb_keymap_num_layouts": (_U, _P),
    "xkb_keymap_num_layouts_for_key": (_U, _P, _U),
    "xkb_keymap_key_repeats": (c_int, _P, _U),
    "xkb_state_new": (_P, _P),
    "xkb_state_unref": (None, _P),
    "xkb_state_update_key": (c_int, _P, _U, c_int),
    "xkb_state_update_mask": (c_int, _P, _U, _U, _U, _U, _U, _U),
    "xkb_state_serialize_mods": (_U, _P, c_int),
    "xkb_state_serialize_layout": (_U, _P, c_int),
    "xkb_state_key_get_one_sym": (_U, _P, _U),
    "xkb_keysym_get_name": (c_int, _U, POINTER(ctypes.c_char), c_size_t),
    "xkb_keysym_from_name": (_U, c_char_p, c_int),
    "xkb_keysym_to_utf32": (_U, _U),
    "xkb_utf32_to_keysym": (_U, _U),
    "xkb_compose_table_new_from_locale": (_P, _P, c_char_p, c_int),
    "xkb_compose_state_new": (_P, _P, c_int),
    "xkb_compose_state_feed": (c_int, _P, _U),
    "xkb_compose_state_reset": (None, _P),
    "xkb_compose_state_get_status": (c_int, _P),
    "xkb_compose_state_get_utf8": (c_int, _P, POINTER(ctypes.c_char), c_size_t),
}
_LOG_CRITICAL = 10


def load(name: str, functions: Signatures) -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(name)
    except OSError:
        raise BackendError(f"{name} is missing: run install.sh, which offers to add it") from None
    for function, (result, *arguments) in functions.items():
        getattr(library, function).restype = result
        getattr(library, function).argtypes = arguments
    return library


@cache
def xkb() -> ctypes.CDLL:
    return load("libxkbcommon.so.0", _FUNCTIONS)


@cache
def context() -> int:
    pointer = xkb().xkb_context_new(0)
    if not pointer:
        raise BackendError("no keyboard layouts are installed: add the xkb-data package")
    xkb().xkb_context_set_log_level(pointer, _LOG_CRITICAL)
    return int(pointer)
