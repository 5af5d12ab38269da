"""No module imports itself by way of others, not even for typing alone or inside a function."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def imports_of_each_module():
    graph = grimp.build_graph("lexreader", cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def test_no_import_circle():
    try:
        TopologicalSorter(imports_of_each_module()).prepare()
    except CycleError as error:
        pytest.fail("An import circle: " + " -> ".join(reversed(error.args[1])))


def test_imports_for_typing_and_in_functions_are_counted():
    imports = imports_of_each_module()
    assert "lexreader.model.model" in imports["lexreader.gui.state.session"]
    assert "lexreader.gui.platform.qt_application" in imports["lexreader.gui.application"]
