import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bioee.formats import read_documents

pytest.importorskip("datatrove")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs named pipes and a shell")


def results(extract, options):
    """What the folder `out` holds after a run, and what one process makes of the same files."""
    assert extract(f"in -o out --files_per_shard 1 {options}").status == 0
    assert extract("in -o alone --files_per_shard 1").status == 0
    expected = list(read_documents("alone"))
    assert len(expected) == 20 and all(document.events for document in expected)
    return list(read_documents("out")), expected


def test_two_workers_give_exactly_what_one_gives(extract):
    found, expected = results(extract, "--workers 2")
    assert found == expected


@posix_only
def test_a_killed_run_resumes(extract, tiny_checkpoint):
    # Nothing is ever written to this pipe, so a worker is in mid-shard when the kill comes.
    Path("in/n1.xml.gz").rename("whole")
    os.mkfifo("in/n1.xml.gz")
    command = [sys.executable, "-c", "from bioee.cli import main; main()", "extract", "in"]
    command += ["--model", tiny_checkpoint, "-o", "out", "--workers=2", "--files_per_shard=1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as run:
        try:
            assert any(line.startswith(b"[4/4]") for line in run.stderr)
            pipe = os.open("in/n1.xml.gz", os.O_WRONLY)  # returns once the worker is reading
        finally:
            os.killpg(run.pid, signal.SIGKILL)
    os.close(pipe)
    finished = {path: path.stat().st_ino for path in Path("out").glob("*.jsonl")}
    assert (len(finished), len(list(Path("out").glob(".*.partial")))) == (3, 1)

    Path("whole").replace("in/n1.xml.gz")
    found, expected = results(extract, "")
    assert found == expected
    assert finished == {path: path.stat().st_ino for path in finished}
    assert not list(Path("out").glob(".*.partial"))


@pytest.fixture
def slurm(extract, monkeypatch):
    """Puts shell scripts in the place of Slurm's commands."""
    Path("bin").mkdir()
    folders = [Path("bin").resolve(), Path(sys.executable).parent, os.environ["PATH"]]
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, folders)))
    monkeypatch.delenv("SLURM_ARRAY_TASK_ID", raising=False)
    options = 'time = "1:00:00"\npartition = "short"\ntasks_per_job = 4\nwith_srun = false\n'
    Path("slurm.toml").write_text(options)

    def install(**commands):
        for name, script in commands.items():
            Path("bin", name).write_text(f"#!/bin/bash\n{script}\n")
            Path("bin", name).chmod(0o755)

    return install


@posix_only
def test_the_script_for_slurm_makes_the_same_shards(extract, slurm):
    run_script = 'cd / && SLURM_ARRAY_TASK_ID=0 SLURM_NODELIST=localhost bash "${@: -1}" >&2'
    slurm(sbatch=f"{run_script} && echo Submitted batch job 1", scontrol="echo localhost")
    found, expected = results(extract, "--slurm slurm.toml --workers 3")
    assert found == expected
    script = Path("out/.bioee/datatrove/launch_script.slurm").read_text().splitlines()
    assert {"#SBATCH --wait", "#SBATCH --partition=short", "#SBATCH --array=0-0%3"} < set(script)


@posix_only
def test_a_failed_slurm_job_is_reported(extract, slurm):
    slurm(sbatch="exit 3")
    failed = extract("in -o out --slurm slurm.toml")
    assert failed.status == 1
    assert "sbatch ended with status 3" in failed.stderr
