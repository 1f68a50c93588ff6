"""Respelling words so that those which sound alike look alike.

Each function takes one word or a whole vocabulary, a word to a line.
"""

import re
import unicodedata

_MARKS = re.compile("[\u0300-\u036f']")
_LIGATURES = [("ß", "ss"), ("œ", "oe"), ("æ", "ae")]
_VOWELS = "aeiouy"
_DOUBLED = re.compile(r"(.)(?=\1)")
_NO_VOWELS = str.maketrans(dict.fromkeys(_VOWELS, "a"))

# Applied in order. ^ and $ are a word's ends; capitals keep a sound from the rules that follow.
_RULES = {
    "en": """^kn=^n ^gn=^n ^wr=^r ^ps=^s ^pn=^n ^wh=^w ^rh=^r ^x=^s mb$=m$ mn$=m$ gn$=n$ gue$=g$
        gues$=gs$ ^eu=^yu ought=ot aught=ot eigh=a igh=i though=tho through=thru ough=uf augh=af
        gh=g ph=f sch=sk chr=kr chn=kn ych=ik tch=C ch=C ture=Cer ssion=Sen tion=Sen sion=Sen
        cian=Sen tia=Sa cia=Sa shun=Sen cious=Sus tious=Sus cial=Sal tial=Sal sh=S sce=se sci=si
        ce=se ci=si cy=si dg=j ge=je gi=ji gy=ji que$=k$ qu=kw q=k c=k x=ks z=s ould=ud stle=sel
        sten$=sen$ busi=bis alk=ok ous$=us$ le$=el$ ee=i ea=i ie=i ei=i oo=u ew=u ow=ou aw=o au=o
        oa=o ay=a ai=a ey=i y=i e$=$""",
    "de": """sch=S ch=C ph=f v=f th=t dt=t tz=z ts=z c=k qu=kw x=ks ae=a oe=o ue=u ai=ei ie=i y=i
        ah=a eh=e ih=i oh=o uh=u d$=t$ g$=k$ b$=p$""",
    "fr": """ph=f ch=S h= ce=se ci=si cy=si qu=k c=k ge=je gi=ji tion=sion z$=s$ z=s eau=o au=o
        ai=e ei=e y=i en=an em=am er$=e$ s$=$ x$=$ t$=$ e$=$""",
    "es": "ch=C h= v=b ll=y ce=se ci=si z=s qu=k c=k ge=je gi=ji y$=i$",
}


def plain(text: str) -> str:
    """Without accents and apostrophes."""
    if text.isascii():
        return text.replace("'", "")
    for ligature, letters in _LIGATURES:
        text = text.replace(ligature, letters)
    return _MARKS.sub("", unicodedata.normalize("NFD", text))


class Sounds:
    """The rules of one language. One that has none still has its doubled letters joined."""

    def __init__(self, language: str) -> None:
        rules = _RULES.get(language, "").split()
        self._rules = [rule.replace("^", "\n").replace("$", "\n").split("=") for rule in rules]

    def respell(self, text: str) -> str:
        """Of plain text: `phone` and `fone` become `fon`."""
        text = f"\n{text}\n"
        for written, said in self._rules:
            if written in text:
                text = text.replace(written, said)
        return _DOUBLED.sub("", text[1:-1])


def outline(respelled: str) -> str:
    """With all vowels alike, as they are what spellers doubt most."""
    return _DOUBLED.sub("", respelled.translate(_NO_VOWELS))
