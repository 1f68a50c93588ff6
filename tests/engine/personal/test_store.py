"""The store on disk: shared, private, bounded, and able to forget."""

import random
import shutil
import sqlite3
import stat
import threading
from contextlib import closing
from pathlib import Path

import pytest

from foretype_engine.errors import EngineError
from foretype_engine.personal import database, store
from foretype_engine.personal.manage import Entry, LearnedWords

SENTENCE = "We asked Zorblatt about the harbour and Zorblatt's boat."


def known(personal):
    personal.refresh()
    return personal.followers([])[0].counts


def filler(english, count, step=7):
    vocabulary = english.vocabulary.words[english.vocabulary.first_word :]
    chosen = [vocabulary[number * step * 997 % len(vocabulary)] for number in range(count)]
    return [" ".join(chosen[start : start + 10]) for start in range(0, count, 10)]


def test_predicting_alone_creates_no_file_and_no_thread(start, folder):
    threads = threading.active_count()
    personal = start()
    personal.followers(["the"])
    assert threading.active_count() == threads
    personal.close()
    assert not folder.exists()


def test_files_are_for_their_owner_alone(start, words, english, folder):
    words.learn([SENTENCE], [english])
    words.forget(["boat"])
    start()
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()}
    assert len(modes) == 4
    assert set(modes.values()) == {0o600}
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_running_text_is_not_kept(words, english, on_disk):
    words.learn([SENTENCE], [english])
    assert b"harbour" in on_disk()
    assert b"we asked zorblatt about the" not in on_disk()


def test_lesson_is_written_without_a_close(start, words, wait_until):
    start().learn(SENTENCE)
    wait_until(lambda: Entry("Zorblatt", 1, False) in words.entries())


def test_own_writes_are_not_counted_twice_or_reloaded(start, words, wait_until):
    personal = start()
    for uses in (1, 2):
        personal.learn(SENTENCE)
        revision = personal.refresh()
        wait_until(lambda uses=uses: Entry("Zorblatt", uses, False) in words.entries())
        assert personal.refresh() == revision
        assert known(personal)["zorblatt"] == uses


def test_running_predictor_sees_learn_forget_and_erase(start, words, english):
    personal = start()
    words.learn([SENTENCE], [english])
    assert "zorblatt" in known(personal)
    words.forget(["Zorblatt"])
    assert "zorblatt" not in known(personal)
    assert personal.is_blocked("zorblatt")
    assert not personal.followers(["asked"])[1].counts
    words.erase()
    assert not known(personal)
    assert not personal.is_blocked("zorblatt")


def test_two_predictors_and_a_command_lose_none_of_each_others_counts(start, words, english):
    first, second = start(), start()
    for _ in range(5):
        first.learn(SENTENCE)
        second.learn(SENTENCE)
        words.learn([SENTENCE], [english])
    first.close()
    second.close()
    assert Entry("Zorblatt", 15, False) in words.entries()


def test_removing_the_folder_under_a_predictor_is_an_erasure(start, words, english, folder):
    words.learn([SENTENCE], [english])
    personal = start()
    shutil.rmtree(folder)
    assert not known(personal)
    personal.learn("A new start")
    personal.close()
    assert {entry.word for entry in words.entries()} == {"a", "new", "start"}


@pytest.mark.parametrize("by_predictor", [False, True])
def test_forgetting_leaves_no_byte(start, words, english, on_disk, wait_until, by_predictor):
    personal = start()
    for step in range(1, 5):  # so that pages split and the log fills while it is held open
        lines = filler(english, 1000, step)
        words.learn([f"{line} Zorblatt {line} Zorblatt's d'Zorblatt" for line in lines], [english])
        personal.refresh()
    assert b"zorblatt" in on_disk()
    if by_predictor:
        personal.forget("ZORBLATT")
        assert personal.is_blocked("zorblatt")
        wait_until(lambda: b"zorblatt" not in on_disk())
    else:
        words.forget(["ZORBLATT"])
    assert b"zorblatt" not in on_disk()
    assert len(words.entries()) > 1000


def test_forgotten_word_is_not_learned_again_until_approved(start, words, on_disk):
    personal = start()
    personal.learn(SENTENCE)  # still unwritten
    words.forget(["Zorblatt", "harbour"])
    personal.learn(SENTENCE)
    personal.close()
    assert b"boat" in on_disk()
    assert b"zorblatt" not in on_disk()
    assert b"harbour" not in on_disk()
    words.approve(["Zorblatt"])
    assert "zorblatt" in known(start())


def test_forgetting_spares_words_that_contain_it(words, english):
    words.learn(["I don't know Don from London"], [english])
    words.forget(["don"])
    assert {entry.word for entry in words.entries()} >= {"don't", "London"}


def test_erasing_leaves_no_byte_and_cancels_unwritten_lessons(start, words, english, on_disk):
    words.learn([SENTENCE], [english])
    personal = start()
    personal.learn(SENTENCE)
    words.erase()
    personal.close()
    assert b"harbour" not in on_disk()


def test_full_store_drops_the_old_and_rare(words, english, folder, monkeypatch):
    monkeypatch.setattr(store, "MAX_BYTES", 200_000)
    words.learn(["I once met Quenwick."] + [SENTENCE] * 10, [english])
    words.approve(["Flibbertron"])
    for step in range(1, 9):
        words.learn(filler(english, 1500, step), [english])
    words.learn(["Today I met Brandolix."], [english])
    kept = {entry.word for entry in words.entries()}
    assert kept >= {"Zorblatt", "Flibbertron", "Brandolix"}
    assert "Quenwick" not in kept
    assert (folder / database.FILE_NAME).stat().st_size < 600_000


def test_full_store_drops_contexts_before_any_word(words, english, monkeypatch):
    monkeypatch.setattr(store, "MAX_BYTES", 200_000)
    words.learn(["I once met Quenwick."], [english])
    common = english.vocabulary.words[5000:25000:200]
    words.learn([" ".join(random.Random(0).choices(common, k=30_000))], [english])
    assert "Quenwick" in [entry.word for entry in words.entries()]


def garbage(path):
    path.write_bytes(b"Zorblatt is no database. " * 100)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:5000])


def pages_overwritten(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * (len(data) - 4096))


def run_sql(statement):
    def damage(path):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(statement)

    return damage


DAMAGE = [
    garbage,
    cut_short,
    pages_overwritten,
    run_sql("DROP TABLE contexts"),
    run_sql("DELETE FROM state"),
    run_sql("UPDATE words SET uses = 'Zorblatt'"),
    run_sql("UPDATE contexts SET followers = 'Zorblatt harbour'"),
    run_sql("UPDATE contexts SET followers = CAST(x'5a6f72ff' AS TEXT)"),
]


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_store_is_set_aside_with_one_notice(start, words, english, folder, notices, damage):
    words.learn([SENTENCE], [english])
    damage(folder / database.FILE_NAME)
    damaged = (folder / database.FILE_NAME).read_bytes()
    personal = start()
    personal.followers(["we"])
    assert not known(personal)
    personal.learn("Learning goes on")
    personal.close()
    [aside] = folder.glob("*damaged*.sqlite3")
    assert aside.read_bytes() == damaged
    [notice] = notices
    assert str(aside) in notice
    assert "Zor" not in notice
    assert Entry("goes", 1, False) in words.entries()


@pytest.mark.parametrize("damage", DAMAGE[:4])
def test_forgotten_words_outlast_a_damaged_store(start, words, english, folder, damage):
    words.learn([SENTENCE], [english])
    words.forget(["Zorblatt", "harbour"])
    words.approve(["harbour"])
    damage(folder / database.FILE_NAME)
    for _ in range(2):  # with no store, and with the new one
        personal = start()
        personal.learn(SENTENCE)
        assert personal.is_blocked("zorblatt")
        assert "harbour" in known(personal)
        personal.close()
    assert "Zorblatt" not in [entry.word for entry in words.entries()]
    damage(folder / database.FILE_NAME)
    words.erase()
    assert not start().is_blocked("zorblatt")


def test_damage_found_while_writing_loses_no_lesson(start, words, english, folder, notices):
    words.learn([SENTENCE], [english])
    run_sql("UPDATE contexts SET followers = 'odd'")(folder / database.FILE_NAME)
    personal = start()
    personal.learn(SENTENCE)
    personal.close()
    assert len(notices) == 1
    assert Entry("Zorblatt", 1, False) in words.entries()


def test_forgetting_and_erasing_reach_damaged_copies(words, folder, on_disk, notices):
    folder.mkdir()
    garbage(folder / database.FILE_NAME)
    words.forget(["zorblatt"])
    assert len(notices) == 1
    assert b"zorblatt" not in on_disk()
    assert b"no database" in on_disk()
    words.erase()
    assert b"no database" not in on_disk()


def test_store_of_a_newer_version_is_left_alone(start, words, english, folder, notices, on_disk):
    words.learn([SENTENCE], [english])
    run_sql(f"PRAGMA user_version = {database.VERSION + 1}")(folder / database.FILE_NAME)
    before = on_disk()
    personal = start()
    personal.learn("I met Quenwick")
    assert "quenwick" in known(personal)
    personal.close()
    assert on_disk() == before
    [notice] = notices
    assert "newer Foretype" in notice
    with pytest.raises(EngineError, match="newer Foretype"):
        words.entries()


def test_store_of_version_1_opens(start, folder, notices):
    """Every later version must pass this with the fixture as it is."""
    folder.mkdir()
    shutil.copy(Path(__file__).with_name("version_1.sqlite3"), folder / database.FILE_NAME)
    personal = start()
    assert personal.followers(["we", "asked"])[2].counts == {"zorblatt": 2}
    assert personal.spellings["zorblatt"][0] == "Zorblatt"
    assert personal.is_blocked("quenwick")
    assert Entry("becuase", 1, True) in LearnedWords(folder, notices.append).entries()
    assert not notices
