import re

from tests.support.paths import ROOT

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("models/*.md")]


def text_of(path):
    return path.read_text(encoding="utf-8")


def test_every_link_leads_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text_of(page)):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", text_of(target).lower(), re.MULTILINE)
                assert anchor in [heading.replace(" ", "-") for heading in headings], anchor


def test_every_test_that_the_manual_names_exists():
    named = {name for page in PAGES for name in re.findall(r"`(test_\w+)`", text_of(page))}
    tests = "".join(map(text_of, ROOT.glob("tests/**/*.py")))
    assert named and named <= set(re.findall(r"def (test_\w+)", tests))


def test_every_source_path_that_the_manual_names_exists():
    packages = "benchmarks|bundling|calibration|models|referee|skipbo|tests|vision"
    for page in PAGES:
        paths = re.findall(rf"`((?:{packages})/[\w./-]*)`", text_of(page))
        assert [path for path in paths if not (ROOT / path).exists()] == [], page.name
