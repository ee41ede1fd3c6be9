import ast
import sys
from graphlib import TopologicalSorter

import pytest

from referee import api
from tests.support.paths import ROOT

SEEING = ("cv2", "numpy", "PIL", "pi_heif")
NETWORKS = ("models.spec", "models.shapes", "models.pairs")
SHARED_TYPES = ("referee.observation", "referee.problem", "referee.files", "referee.schema")
FRONT_DOOR = (
    *(f"referee.api.{name}" for name in api.__all__),
    *("referee.rules", "referee.entries", "referee.events", "referee.record", *SHARED_TYPES),
)
ALLOWED = {
    "referee/rules.py": (),
    "referee/inference/placing.py": ("referee", "models.spec", "numpy"),
    "referee": ("referee", "msgspec"),
    "models/training": (
        "models",
        "onnx",
        "onnxruntime.quantization",
        "huggingface_hub",
        "safetensors",
        "torch",
        "tqdm",
        *SEEING,
    ),
    "models": (*NETWORKS, "models.drawing", *SEEING),
    "vision/capture/cameras": (
        "vision",
        "AVFoundation",
        "cv2_enumerate_cameras",
        *SHARED_TYPES,
        "cv2",
    ),
    "vision": ("vision", "onnxruntime", *NETWORKS, *SHARED_TYPES, *SEEING),
    "calibration": (
        *("calibration", "vision", "models.spec", "models.shapes", "msgspec"),
        *SHARED_TYPES,
        *SEEING,
    ),
    "skipbo/page": (
        *FRONT_DOOR,
        *("skipbo", "calibration", "vision", "models.spec"),
        *("cryptography", "ifaddr", "msgspec", "segno", "starlette", "uvicorn"),
    ),
    "skipbo": (
        *FRONT_DOOR,
        *("skipbo", "calibration", "vision", "models.drawing", *NETWORKS),
        *("filelock", "msgspec", "platformdirs", "pyttsx3", "tqdm", "wakepy", *SEEING),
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


def reaches_into_the_referee(source):
    """Lines that set one of a referee's attributes, or use a private one or one of its parts."""

    def is_referee(node):
        return getattr(node, "id", getattr(node, "attr", "")).lstrip("_") == "referee"

    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute):
            owner, is_read = node.value, isinstance(node.ctx, ast.Load)
            is_meddling = is_referee(owner) and (node.attr.startswith("_") or not is_read)
            if is_meddling or (isinstance(owner, ast.Attribute) and is_referee(owner.value)):
                yield node.lineno


def test_the_application_leaves_the_referees_state_alone():
    wrong = "game.referee.cards.tops.clear()\nreferee.is_over = True\nself._referee._ledger"
    assert set(reaches_into_the_referee(wrong)) == {1, 2, 3}
    strays = [
        (file, line)
        for file in FILES
        if file.startswith("skipbo")
        for line in reaches_into_the_referee((ROOT / file).read_text(encoding="utf-8"))
    ]
    assert strays == []


def test_tests_share_code_only_through_their_support_folder():
    strays = [
        (file.name, name)
        for file in (ROOT / "tests").rglob("*.py")
        for name in imports(file)
        if name.startswith("tests.") and not name.startswith("tests.support.")
    ]
    assert strays == []
