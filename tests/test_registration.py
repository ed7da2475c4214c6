"""`import bioee` registers everything with transformers, whatever was imported before or after."""

import subprocess
import sys
from pathlib import Path

import bioee

# Each import order gets a fork of a process that has loaded only the slow libraries.
FORKS = """
import importlib, os, sys, traceback
import {libraries}

def check(modules):
    for name in modules:
        importlib.import_module(name)
    if "transformers" in sys.modules:
        from transformers import AutoConfig, AutoModel
        assert type(AutoConfig.for_model("eegcn")) in AutoModel._model_mapping
    if "transformers.pipelines" in sys.modules:
        from transformers.pipelines import get_supported_tasks
        assert "biomedical-event-extraction" in get_supported_tasks()

assert "bioee" not in sys.modules and ("transformers" in sys.modules) == {is_loaded}
for order in sys.argv[1:]:
    if not os.fork():
        try:
            check(order.split())
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    assert not os.wait()[1], order
"""
SLOW = "torch._dynamo, datasets, gensim, typer"


def import_in_forks(libraries, orders):
    script = FORKS.format(libraries=libraries, is_loaded="transformers" in libraries)
    done = subprocess.run([sys.executable, "-c", script, *orders], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def first_imports():
    """A package's `__init__` runs before its modules, so one that imports speaks for them all."""
    root = Path(bioee.__file__).parent
    for path in sorted(root.glob("[a-z]*")):
        if path.suffix == ".py":
            yield f"bioee.{path.stem}"
        elif (init := path / "__init__.py").exists():
            if "\nfrom bioee." in init.read_text():
                yield f"bioee.{path.name}"
            else:
                yield from (f"bioee.{path.name}.{file.stem}" for file in path.glob("[a-z]*.py"))


def test_any_module_can_be_imported_before_transformers():
    # Registration imports no training code, so no cycle can pass through it: one module will do.
    modules = [name for name in first_imports() if not name.startswith("bioee.training")]
    assert {"bioee.models", "bioee.pipelines", "bioee.features.processor"} <= set(modules)
    import_in_forks(SLOW, [*modules, "bioee.training.trainer", "bioee transformers.pipelines"])


def test_bioee_can_be_imported_after_transformers():
    libraries = "transformers.modeling_utils, transformers.models.auto.processing_auto"
    orders = ["bioee transformers.pipelines", "transformers.pipelines bioee", "bioee.inference"]
    import_in_forks(libraries, orders)


def test_importing_bioee_alone_loads_no_torch():
    script = "import bioee, sys; sys.exit('torch' in sys.modules or 'transformers' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
