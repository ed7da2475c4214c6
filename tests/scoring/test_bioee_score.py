import json
import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

# A new process, because `evaluate` fixes its cache folders when it is imported.
SCRIPT = """
import json, evaluate
from bioee.scoring import EVALUATE_MODULE

def result(start, **more):
    event = {"type": "Growth", "trigger": {"start": start, "end": 12}, "score": 0.9}
    return {"text": "Tumour grows", "events": [event], **more}

metric = evaluate.load(EVALUATE_MODULE)
predictions = [result(7, further="key"), result(0)]
references = [result(7, id="a"), result(7, id="b")]
at_once = metric.compute(predictions=predictions, references=references)
for prediction, reference in zip(predictions, references):
    metric.add(prediction=prediction, reference=reference)
print(json.dumps([at_once["events"]["f1"], metric.compute(match="strict")["events"]["f1"]]))
"""


@pytest.mark.skipif(find_spec("evaluate") is None, reason="needs the evaluate extra")
def test_the_module_loads_offline_and_takes_results(tmp_path):
    environment = os.environ | {"HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    run = subprocess.run(
        [sys.executable, "-c", SCRIPT], env=environment, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout) == [100, 50]
