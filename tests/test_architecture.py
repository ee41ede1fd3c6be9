import ast
import sys
from graphlib import TopologicalSorter

import pytest

from tests.conftest import ROOT

SEEING = ("cv2", "numpy", "PIL", "pillow_heif")
SHARED_TYPES = ("referee.observation", "referee.problem")
ALLOWED = {
    "referee/rules.py": (),
    "referee": ("referee",),
    "models/training": ("models", "torch", "tqdm", *SEEING),
    "models": ("models.spec", "models.shapes", "models.drawing", *SEEING),
    "vision": ("vision", "models.spec", "models.shapes", "onnxruntime", *SHARED_TYPES, *SEEING),
    "calibration": (
        *("calibration", "vision", "models.spec", "models.shapes", "platformdirs"),
        *SHARED_TYPES,
        *SEEING,
    ),
    "skipbo/page": (
        *("skipbo", "calibration", "referee", "vision", "models.spec"),
        *("cryptography", "ifaddr", "segno", "starlette", "uvicorn"),
    ),
    "skipbo": (
        *("skipbo", "calibration", "referee", "vision", "models.spec", "models.drawing"),
        *("filelock", "pyttsx3", "tqdm", *SEEING),
    ),
}
FILES = [
    file.relative_to(ROOT).as_posix()
    for package in ("calibration", "models", "referee", "skipbo", "vision")
    for file in sorted((ROOT / package).rglob("*.py"))
]


def imports(file):
    for node in ast.walk(ast.parse((ROOT / file).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("part", ALLOWED)
def test_imports_run_one_way(part):
    files = [file for file in FILES if next(p for p in ALLOWED if file.startswith(p)) == part]
    strays = [
        (file, name)
        for file in files
        for name in imports(file)
        if name.split(".")[0] not in sys.stdlib_module_names
        and not any(f"{name}.".startswith(f"{allowed}.") for allowed in ALLOWED[part])
    ]
    assert files
    assert strays == []


def test_no_module_imports_itself_by_way_of_others():
    modules = {file.removesuffix(".py").replace("/", "."): file for file in FILES}
    needs = {
        module: {part for name in imports(file) for part in (name, name.rpartition(".")[0])}
        for module, file in modules.items()
    }
    order = list(TopologicalSorter(needs).static_order())
    assert order.index("referee.rules") < order.index("skipbo.session.game")
    users = [
        module for module in modules if any(n.startswith("skipbo.page") for n in needs[module])
    ]
    assert {module for module in users if not module.startswith("skipbo.page")} == {
        "skipbo.commands.watch"
    }
