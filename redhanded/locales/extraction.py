"""Find every English message in the source: in Python, in Jinja templates, and in the page's list of words."""

import ast
import builtins
import json
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from jinja2.ext import babel_extract

from redhanded.locales.catalogue import FOLDER

ROOT = FOLDER.parents[1]
_PACKAGES = ("rules", "vision", "tablesim", "redhanded")
_PAGE_WORDS = "redhanded/page/static/words/en.json"
# Only commands that have no --language reach these: bench, doctor, flash, learn and read.
_ENGLISH_ONLY = re.compile(r"/bench|/cli/(doctor|flash|learn|read)|/bootloader|/gather|tablesim/(?!printing)")
# `error` is the usual name of an argument that says which error to raise.
_MESSAGE_FIRST = ("Sentence", "error")
# Their first argument is a code, for which the page has words of its own.
_CODE_FIRST = ("PageError", "NotFoundError")


def all_messages() -> Catalog:
    found = Catalog(project="Red-Handed", charset="utf-8")
    for name, message in (*_in_python(), *_in_templates(), *_in_the_page()):
        found.add(message.id, locations=[(name, 0)], context=message.context)
    return found


def message_calls() -> Iterator[tuple[str, str, list[ast.expr]]]:
    """The file, the function and the arguments of each call that takes a message."""
    for name, path in _files("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and call.args:
                function = ast.unparse(call.func).rpartition(".")[2]
                ours = function.endswith("Error") and not hasattr(builtins, function) and function not in _CODE_FIRST
                if ours or function in (*_MESSAGE_FIRST, "plural", "in_context"):
                    yield name, function, call.args


def _files(pattern: str) -> Iterator[tuple[str, Path]]:
    for package in _PACKAGES:
        for path in sorted((ROOT / package).rglob(pattern)):
            if not _ENGLISH_ONLY.search(name := path.relative_to(ROOT).as_posix()):
                yield name, path


def _in_python() -> Iterator[tuple[str, Message]]:
    for name, function, arguments in message_calls():
        match function, arguments:
            case "plural", [ast.Constant(str(one)), ast.Constant(str(many)), *_]:
                yield name, Message((one, many))
            case "in_context", [ast.Constant(str(context)), ast.Constant(str(text)), *_]:
                yield name, Message(text, context=context)
            case _, [ast.Constant(str(text)), *_] if _has_words(text):
                yield name, Message(text)


def _has_words(template: str) -> bool:
    return any(map(str.isalpha, re.sub(r"\{.*?\}", "", template)))


def _in_templates() -> Iterator[tuple[str, Message]]:
    for name, path in _files("*.jinja"):
        for _, text, _, context in extract_from_file(babel_extract, path, options={"silent": "false"}):  # type: ignore[arg-type]
            yield name, Message(text, context=context)


def _in_the_page() -> Iterator[tuple[str, Message]]:
    for key, text in json.loads((ROOT / _PAGE_WORDS).read_bytes()).items():
        yield _PAGE_WORDS, Message(text if isinstance(text, str) else (text["one"], text["other"]), context=key)
