"""Running the tasks on datatrove's executors: local workers, Slurm or any other."""

import inspect
import shutil
from dataclasses import dataclass
from subprocess import CalledProcessError
from typing import Any

from bioee.bulk.tasks import Engine, Tasks
from bioee.errors import BioeeError

try:
    from datatrove.executor import LocalPipelineExecutor, SlurmPipelineExecutor
    from datatrove.executor.base import PipelineExecutor
    from loguru import logger
except ModuleNotFoundError as error:
    raise BioeeError(
        f"workers and clusters need datatrove: pip install datatrove ({error})"
    ) from None

# It would log a dozen lines for each shard. A worker imports this module before it logs any.
logger.disable("datatrove")


@dataclass(frozen=True)
class _Step:
    """A datatrove pipeline step whose rank says which shard to make."""

    tasks: Tasks
    threads: int

    def __call__(self, data: None, rank: int, world_size: int) -> None:
        import torch

        torch.set_num_threads(self.threads)
        self.tasks.run(rank)


def on_datatrove(executor: type[PipelineExecutor], threads: int, **options: Any) -> Engine:
    """An engine from an executor whose `run` waits for its tasks, each with `threads` cores."""

    def run(tasks: Tasks) -> None:
        # Receipts say what is done. datatrove's own marks go by rank, which differs in each run.
        logs = tasks.folder.records / "datatrove"
        shutil.rmtree(logs, ignore_errors=True)
        pipeline = [_Step(tasks, threads)]
        executor(pipeline, tasks=len(tasks.shards), logging_dir=str(logs), **options).run()

    return run


def on_workers(workers: int) -> Engine:
    """Processes on this machine, which share the threads that torch would use in one."""

    def run(tasks: Tasks) -> None:
        import torch

        busy = min(workers, len(tasks.shards))
        threads = max(1, torch.get_num_threads() // busy)
        on_datatrove(LocalPipelineExecutor, threads, workers=busy)(tasks)

    return run


def on_slurm(**options: Any) -> Engine:
    """A Slurm job array, with the options of datatrove's `SlurmPipelineExecutor`."""
    try:
        inspect.signature(SlurmPipelineExecutor).bind([], tasks=1, logging_dir="", **options)
    except TypeError as error:
        raise BioeeError(f"unusable Slurm options: {error}") from None
    options["sbatch_args"] = {**options.get("sbatch_args", {}), "wait": ""}
    engine = on_datatrove(SlurmPipelineExecutor, options.get("cpus_per_task", 1), **options)

    def run(tasks: Tasks) -> None:
        try:
            engine(tasks)
        except CalledProcessError as error:
            raise BioeeError(
                f"sbatch ended with status {error.returncode}; see the logs in "
                f"{tasks.folder.records}, and run the same command to resume"
            ) from None

    return run
