"""Which typed text the Composer hands over for learning."""

import pytest

from foretype.composer.messages import Learn
from word_list import WordList, run


def learned(script):
    with run(script) as session:
        pass
    return " ".join(session.predictor.learned)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('type "Ask Zorblat now."', "Ask Zorblat now."),
        ('type "Ask Zorb"', "Ask"),
        ('type "a hel"\npick hello', "a hello"),
        ('type "a hel"\npick hello\nkey F6\ntype "p "', "a help"),
        ('type "a Zorb "\nkey BackSpace BackSpace BackSpace BackSpace BackSpace', "a"),
        ('type "a Zorblat "\nkey Ctrl+BackSpace\ntype "cat "', "a cat"),
        ('type "a Zorblat\\n"\nkey BackSpace Ctrl+BackSpace', "a"),
        ('type "a Zorblat came "\nkey Ctrl+a Delete', ""),
        ('type "a Zorblat came "\nkey Ctrl+a Ctrl+c', "a Zorblat came"),
        ('type "a Zorb"\nkey Left Right\ntype "lat came "', "a came"),
        ('type "a Zorb"\nclick\ntype "lat came "', "a came"),
        ('type "a Zorblat came "\nclick 4\ntype "x"', "a came"),
        ('type "I saw teh "\nautocorrect "teh" "the"\ntype "cat "', "I saw cat"),
        ('paste "not mine "\ntype "mine "', "mine"),
    ],
)
def test_only_settled_words_are_learned(script, expected):
    assert learned(script) == expected


@pytest.mark.parametrize(
    "setup",
    [
        "focus secret",
        "focus line",
        "focus unknown",
        "set apps.xterm.suggest true\nfocus unknown xterm",
        "focus prose editor unreadable",
        "focus prose excel",
        "set apps.editor.learn false",
        "set apps.editor.learn true\nfocus secret",
        "set privacy.off_the_record true",
        "set privacy.learn false",
        "key Ctrl+Alt+p",
    ],
)
def test_nothing_is_learned_where_it_must_not_be(setup):
    assert learned(f'{setup}\ntype "one two Zorblat came.\\n"\nwait 10000') == ""


def test_text_typed_off_the_record_stays_off_it():
    script = """
        set privacy.off_the_record true
        type "a secret Zorb"
        set privacy.off_the_record false
        type "lat in the open "
    """
    assert learned(script) == "in the open"


def test_rule_turns_learning_on_in_a_line_and_without_suggestions():
    assert learned('set apps.chat.learn true\nfocus line chat\ntype "hi Zorb\\n"') == "hi Zorb"
    assert learned('set apps.code.learn true\nfocus prose code\ntype "hi Zorb "') == "hi Zorb"


def test_finished_sentences_settle_after_a_pause():
    session = run('type "One came. Two c"\nwait 3999')
    assert session.predictor.learned == []
    session.wait(2)
    assert session.predictor.learned == ["One", "came."]
    assert session.composer.deadline is None


@pytest.mark.parametrize("send", ["Return", "Ctrl+Return", "Button1"])
def test_sent_message_is_learned_though_the_field_empties(send):
    session = run('type "see you Zorblat."')
    session.backend.lag = 5
    session.key(send)
    session.backend.box.anchor = 0
    session.backend.box.insert("")
    session.backend._queue.clear()  # a chat program never shows the line break
    session.changed()
    session.wait(200)
    assert session.predictor.learned == ["see", "you", "Zorblat."]


def test_long_typing_is_learned_once_and_in_order():
    words = [f"w{'abcdefghij'[n % 10] * (n % 7)}" for n in range(1500)]
    with run(f'type "{" ".join(words)} "') as session:
        assert len(session.predictor.learned) > 1300
    assert session.predictor.learned == words
    pieces = [effect for effect in session.effects if isinstance(effect, Learn)]
    assert pieces[1].before.endswith(pieces[0].text[-50:])


@pytest.mark.parametrize("heard_after", [1, 100, 1000, 5000])
def test_keys_typed_before_a_focus_change_is_heard_are_neither_shown_nor_learned(heard_after):
    session = run('type "the "', WordList())
    before = session.suggestions
    session.backend.forward = lambda key: None  # the keys go to some other field
    for character in "hello work\n":
        session.type(character)
        session.wait(heard_after / 10)
        assert session.suggestions in (before, [])
    session.focus("secret")
    assert session.predictor.learned == ["the"]
