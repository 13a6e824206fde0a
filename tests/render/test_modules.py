"""Linked modules behave as they do apart. Node runs both."""

import shutil
import subprocess

import pytest

from render.player.modules import linked

MODULES = {
    "a.js": 'const own = "a";\nvar loose = 1;\nexport const name = () => own;\nexport default { loose };',
    "b.js": 'import { name as first } from "./a.js";\nconst own = "b";\n'
    "export function name() { return first() + own + typeof loose + typeof main; }",
    "main.js": 'import a from "./a.js";\nimport {\n  name,\n} from "./b.js";\nconst own = await "c";\n'
    "export async function main() { return name() + own + a.loose; }",
}


def written(folder, modules):
    for name, source in modules.items():
        (folder / name).write_text(source)
    return folder / "main.js"


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_each_module_keeps_its_own_names(tmp_path):
    (tmp_path / "linked.js").write_text(linked(written(tmp_path, MODULES)))
    (tmp_path / "package.json").write_text('{"type": "module"}')
    for name in ("main", "linked"):
        program = f'import("./{name}.js").then((module) => module.main()).then(console.log)'
        ran = subprocess.run(["node", "-e", program], cwd=tmp_path, capture_output=True, text=True)
        assert ran.stdout.strip() == "abundefinedundefinedc1", ran.stderr


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('import { main } from "./main.js";', "each other"),
        ("export let name = 1;", "export let"),
        ("export const other = 1;", "does not export"),
    ],
)
def test_what_cannot_be_linked_is_refused(tmp_path, source, cause):
    with pytest.raises(ValueError, match=cause):
        linked(written(tmp_path, MODULES | {"b.js": source}))
