"""The engine over JSON lines: one request a line in, one reply a line out."""

import json
from typing import Any, BinaryIO

from foretype_engine import EngineError
from foretype_engine.predictor import MAX_SUGGESTIONS, Predictor

MAX_REQUEST = 1 << 20


class BadRequest(Exception):
    """Its message says what is wrong, and never quotes the request."""


def serve(predictor: Predictor, requests: BinaryIO, replies: BinaryIO) -> None:
    """Answer until the input ends."""
    while line := requests.readline(MAX_REQUEST + len(b"\r\n")):
        too_long = len(line) > MAX_REQUEST and len(line.rstrip(b"\r\n")) > MAX_REQUEST
        try:
            if too_long:
                raise BadRequest("a request may be at most 1 MiB")
            reply = _answer(predictor, _parse(line))
        except (BadRequest, EngineError) as error:
            reply = {"error": str(error)}
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()
        while too_long and line and not line.endswith(b"\n"):
            line = requests.readline(MAX_REQUEST)


def _parse(line: bytes) -> dict[str, Any]:
    try:
        request = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise BadRequest("the request is not UTF-8") from None
    except json.JSONDecodeError as error:
        raise BadRequest(f"the request is not JSON: {error.msg} (column {error.colno})") from None
    except (RecursionError, ValueError):
        raise BadRequest("the request nests too deeply, or has too long a number") from None
    if not isinstance(request, dict) or ("text" in request) == ("learn" in request):
        raise BadRequest('a request is an object with either "text" or "learn"')
    return request


def _answer(predictor: Predictor, request: dict[str, Any]) -> dict[str, Any]:
    field = "text" if "text" in request else "learn"
    text, count = request[field], request.get("count", 5)
    if not isinstance(text, str):
        raise BadRequest(f'"{field}" must be a string')
    if field == "learn":
        predictor.learn(text)
        return {"ok": True}
    if type(count) is not int or not 1 <= count <= MAX_SUGGESTIONS:
        raise BadRequest(f'"count" must be a whole number from 1 to {MAX_SUGGESTIONS}')
    found = predictor.suggest(text, count)
    return {"suggestions": [{"text": one.text, "replaces": one.replaces} for one in found]}
