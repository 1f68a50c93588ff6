"""Onboard's own prediction engine, with stand-ins for the two modules that need GTK."""

import ast
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from protocol import serve

START = "<bot:txt>"  # Onboard's token for the start of a text
MODELS = "/usr/share/onboard/models"


class Onboard:
    def __init__(self, home: Path) -> None:
        config = SimpleNamespace(
            log_learn=False,
            get_system_model_dir=lambda: MODELS,
            get_user_model_dir=lambda: str(home),
        )
        stand_ins: dict[str, Any] = {
            "Onboard.Config": SimpleNamespace(Config=lambda: config),
            "Onboard.Timer": SimpleNamespace(Timer=type("Timer", (), {"start": lambda *_: None})),
        }
        sys.modules.update(stand_ins)
        from Onboard import WPEngine

        self.rules = case_rules(Path(WPEngine.__file__).with_name("WordSuggestions.py"))
        self.engine = WPEngine.WPLocalEngine()
        self.engine.set_models(["lm:system:en_US", "lm:user:en_US"], ["lm:user:en_US"], ["lm:mem"])
        self.engine.load_models()

    def predict(self, context: str, prefix: str, count: int) -> list[str]:
        text = context + prefix
        if not text:  # the application offers nothing in an empty field
            return []
        text = f"{START} {text}" if len(text) <= 256 else text[-256:]
        tokens = self.engine.tokenize_context(text)[0]
        options = self.rules["_get_prediction_options"](tokens, False, START)
        mode, only_capitalised, capitalise, drop_capitalised = options
        words = self.engine.predict(
            text,
            max(count, 5) * 8,
            case_insensitive=mode == 1,
            case_insensitive_smart=mode == 2,
            accent_insensitive_smart=True,
            ignore_non_capitalized=only_capitalised,
        )
        words = [
            word
            for word in words
            if not word.startswith("<bot:")
            and not (drop_capitalised and word != word.lower() and self.knows(word.lower()))
        ]
        return list(self.rules["_capitalize_choices"](words) if capitalise else words)

    def knows(self, word: str) -> bool:
        return bool(self.engine.word_exists(word))

    def learn(self, text: str) -> None:
        self.engine.learn_text(f"{START} {text}", True)


def case_rules(source: Path) -> dict[str, Any]:
    """Two functions from the installed application, whose module can't be imported without GTK."""
    wanted = ("_get_prediction_options", "_capitalize_choices")
    functions: list[ast.stmt] = [
        node
        for node in ast.walk(ast.parse(source.read_text()))
        if isinstance(node, ast.FunctionDef) and node.name in wanted
    ]
    rules: dict[str, Any] = {}
    exec(compile(ast.Module(functions, []), source.name, "exec"), rules)
    return rules


if __name__ == "__main__":
    serve(Onboard)
