"""The arrays that make up a model, and whether those in a file fit together."""

from foretype_engine.arrays import Arrays
from foretype_engine.ngrams import MAX_ORDER

_SPACE = {
    "rows": "u words",
    "vectors": "i1 {0}_rows {0}_dimensions",
    **dict.fromkeys(["scales", "lengths", "weights"], "f4 {0}_rows"),
    **dict.fromkeys(["singular", "stretch"], "f4 {0}_dimensions"),
}
# Each array's type, where a bare `u` is of any width, and a name for each of its lengths.
# Lengths with the same name must be equal.
_PARTS = {
    "words": "u1 letters",
    "counts": "u4 words",
    "capitals": "u1 words",
    "irregular_ids": "u4 irregular",
    "irregular": "u1 irregular_letters",
    **{
        f"{space}_{name}": form.format(space)
        for space in ("lsa_sentences", "lsa_passages")
        for name, form in _SPACE.items()
    },
    "cf_neighbour_starts": "u words+1",
    "cf_neighbour_words": "u neighbours",
    "cf_neighbour_values": "f2 neighbours",
    "cf_factor_rows": "u words",
    "cf_factor_vectors": "i1 factor_rows factors",
    "cf_factor_steps": "f4 factor_rows",
    "cf_factor_mixing": "f4 history factors",
    "cf_factor_bias": "f4 factors",
    "pair_count_values": "u4 values",
    "pair_counts": "u pairs",
    "unigrams": "f4 words",
    "unigram_capitals": "u1 words",
    "entries": "u4 entries",
    "context_hashes": "u4 contexts",
    "context_starts": "u4 contexts+1",
    "context_backoffs": "u1 contexts",
    "context_levels": "u4 levels",
}


def misfit(arrays: Arrays) -> str | None:
    """The name of an array that is missing or of the wrong form. Reads none of the large ones."""
    lengths: dict[str, int] = {}
    for name, form in _PARTS.items():
        kind, *axes = form.split()
        array = arrays.get(name)
        if array is None or not array.dtype.str[1:].startswith(kind) or array.ndim != len(axes):
            return name
        for axis, length in zip(axes, array.shape, strict=True):
            length -= axis.endswith("+1")
            if lengths.setdefault(axis.removesuffix("+1"), length) != length:
                return name
    levels = arrays["context_levels"].tolist()
    is_whole = levels == sorted(levels) and levels[-1:] == [lengths["contexts"]]
    return None if is_whole and 2 <= len(levels) <= MAX_ORDER else "context_levels"
