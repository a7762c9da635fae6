"""What `lint-imports` cannot say about the package's structure."""

import graphlib
from pathlib import Path

import grimp
import pytest

import gloam


def test_no_module_imports_itself_through_others():
    graph = grimp.build_graph("gloam", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) > 100  # A cycle raises.


@pytest.mark.parametrize("shell", ["web", "cli"])
def test_a_shell_opens_no_transaction_of_its_own(shell):
    paths = list((Path(gloam.__file__).parent / shell).rglob("*.py"))
    assert paths
    assert [path.name for path in paths if ".reading(" in path.read_text(encoding="utf-8")] == []
