"""python -m benchmarks.speed --real FOLDER [--inputs demo,real] [--paths load,run] [--scratch FOLDER]

FOLDER holds the real files, with TennisMyLife's in `tml`. `large` needs about 60 GB of free disk.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from benchmarks.speed.inputs import write_simulated_tour
from benchmarks.speed.paths import PATHS

INPUTS = ("demo", "tml", "real", "simulated", "large")


def provide_files(name: str, real: Path | None, files: Path) -> None:
    if name in ("simulated", "large"):
        write_simulated_tour(files, 10 if name == "large" else 1)
    elif name != "demo":
        if real is None:
            raise SystemExit(f"`{name}` needs --real FOLDER.")
        # A copy, because a week is withheld from it.
        shutil.copytree(real / "tml" if name == "tml" else real, files, copy_function=shutil.copyfile)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--real", type=Path)
    parser.add_argument("--inputs", default=",".join(INPUTS))
    parser.add_argument("--paths", default=",".join(PATHS), help="All but `load` and `run` need an earlier `run`.")
    parser.add_argument("--scratch", type=Path, help="A folder to work in, which is kept.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = (options.scratch or Path(temporary)).resolve()
        print("| Input | Path | Seconds | Peak GB |\n|---|---|---|---|")
        for name in options.inputs.split(","):
            home = scratch / name
            if not home.exists():
                home.mkdir(parents=True)
                provide_files(name, options.real, home / "files")
            for path in options.paths.split(","):
                # The demo's files exist only once `run --demo` has made them.
                for label, cost in PATHS[path](home) if (name, path) != ("demo", "load") else ():
                    print(f"| {name} | {label} | {cost.seconds:.2f} | {cost.peak_bytes / 1e9:.2f} |", flush=True)


main()
