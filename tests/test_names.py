"""A public class is found by its name alone, and says what it is."""

import ast
from collections import Counter
from pathlib import Path

import companion

PACKAGE = Path(companion.__file__).parent
CLASSES = [
    (path.relative_to(PACKAGE).as_posix(), node)
    for path in sorted(PACKAGE.rglob("*.py"))
    for node in ast.parse(path.read_text("utf-8")).body
    if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
]


def test_no_two_public_classes_share_a_name():
    uses = Counter(node.name for _, node in CLASSES)
    assert uses["Referee"] == 1
    assert [f"{file}: {node.name}" for file, node in CLASSES if uses[node.name] > 1] == []


def test_each_public_class_has_a_docstring():
    assert [f"{file}: {node.name}" for file, node in CLASSES if not ast.get_docstring(node)] == []
