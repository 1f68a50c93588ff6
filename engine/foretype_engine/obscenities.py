"""Slurs and obscenities. A slip of the finger must not put one in a message, so none is offered
until the user has written it. Words that are mostly innocent, anatomical or names are left out."""

import re
from collections.abc import Callable

# Patterns of whole folded words. The English ones hold in every language, which all borrow them.
_ENGLISH = r"""
    .*(fuck|fck|fuk[ce]|cunt(?!horpe)|bitch|whore|(?<!^s)nigg(?!l|ard)|faggot|asshole|arsehole).*
    (bull|horse|dip|bat|ape|chicken|jack|dog)?shit(?!ake|tim).* shat .*cocksuck.* slut.* twat.*
    (dumb|jack|smart|fat|bad|kick|half)?(ass|arse)(es|s|ed)? ass(hat|wipe)s? wank(?!el).* tossers?
    cocks? dicks? dick(head|wad|ish)s? pricks? puss(y|ies) tits? titt(y|ies) boob(s|ies)? jizz.*
    cum(s|ming|shots?)? (blow|hand|rim)jobs? dildoe?s? boners? bollock.* bugger(s|ed|ing|y)?
    piss(?!arro|oir).* bastards? douche.* goddam.* skank.* hoes milfs?
    porno?s? hentai gangbang.* circlejerk.* fuk af wtf stfu gtfo ffs omfg lmfao mofos?
    schlongs? poontang buttholes? damn(ed|it)? dammit crap(py)?
    fags? fagg.* dykes? homos lesbos? trann(y|ies) shemales? poof(s|ters?) sodomites?
    retard(s|ed)? (lib)?tards? spaz(z.*|es)? spastics? mongoloids? midgets?
    negro(es|id)? negress.* coons? dark(y|ie|ies) jigaboos? sambos? pickaninn.* golliwogs? wogs?
    kaffirs? chinks? chinky chinam[ae]n gooks? japs? coolies? pakis? (rag|towel)heads?
    spics? spicks? wetbacks? beaners? dago(s|es)? wops? polacks? krauts? honk(y|ies)
    kikes? yids? hymies? redskins? squaws? injuns? gyp(ped|po|pos) pikeys? mulatto(s|es)?
"""
_OTHERS = {
    "de": r"""
        (ge|ver)?fick.* .*fotzen? .*arschl[oö]ch.* arsch ärsche .*schei(ß|ss).* beschissen.*
        (ge|ver)?wichs.* hure huren.* nutten? schlampen? titten? schwuchteln? neger.* kanaken?
        zigeuner.* spasti?s? missgeburt.* kack.* verpiss.*
    """,
    "fr": r"""
        putains? putes? merd(e|es|eux|euse|ique|ier) emmerd.* cons? connes? connards? connasses?
        salopes? salauds? salopards? encul.* enfoirés? niqu(e|er|é|ez) foutre couill.* bites? culs?
        chi(er|ant|ante) branl(er|eur|ette)s? pédés? gouines? tapettes? nègres? négresses?
        bougnoules? youpins? bicots? chinetoques? bordel
    """,
    "es": r"""
        put[ao]s? hijoputas? mierdas? jod(er|e|es|an|as|id[ao]s?) coños? cojones cabr[oó]n(es|a|as)?
        gilipolla.* pinches? pendej.* ching(?!ton).* foll(ar|ando|ado|ó) pollas? vergas? culos?
        carajo maric(a|as|ón|ones) bolleras? sudacas? negratas? subnormal(es)? cag(ar|o|ada|ado|ó)
    """,
}
# Everyday words of other languages that the English patterns would catch.
_INNOCENT = {
    "de": "dicks? kraut wog ass",
    "es": "negro",
    "fr": "(re)?tards? douch.* couillard",
}
_ELIDED = "(?:[dlmnstj]'|qu')?"


def matcher(language: str) -> Callable[[str], bool]:
    """A test of folded words."""
    obscene, innocent = (
        re.compile(f"{_ELIDED}(?:{'|'.join(patterns.split())})(?:'s)?").fullmatch
        for patterns in (_ENGLISH + _OTHERS.get(language, ""), _INNOCENT.get(language, ""))
    )
    return lambda word: bool(obscene(word)) and not innocent(word)
