from pathlib import Path

import pytest

from bioee.models import ARCHITECTURES
from bioee.training.command_line import parse_arguments

RECIPES = sorted((Path(__file__).parents[1] / "modeling").glob("*/*.yaml"))


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_recipe_has_valid_flags_for_its_architecture(recipe, tmp_path):
    run = parse_arguments(["--recipe", str(recipe), "--output_dir", str(tmp_path)])
    config = ARCHITECTURES[run.architecture].config_class(**run.model_options)
    assert config.model_type == recipe.parent.name
