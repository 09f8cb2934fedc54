"""Time courtcast and other tools on the same work, and check that the results agree.

python -m benchmarks.peers courtcast.duckdb --environments peer-environments
"""

import argparse
import sys
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks.peers import elo, retrieval, subsets
from benchmarks.peers.comparison import Peer
from courtcast.cli.printing import show
from courtcast.serving.tables import from_frame
from courtcast.warehouse.database import reading

# Each peer's requirement, the comparison, and how many times faster courtcast should be.
PEERS = {
    "feast": ("feast[duckdb]==0.69.0", retrieval.compare, 10),
    "skelo": ("skelo==0.1.5", elo.compare, 50),
    "statsmodels": ("statsmodels==0.15.0", subsets.compare, 5),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("warehouse", type=Path)
    parser.add_argument("--environments", type=Path, help="Keep the peers' environments here, to use them again.")
    parser.add_argument("--only", choices=PEERS, action="append")
    arguments = parser.parse_args()
    rows = []
    for name in arguments.only or PEERS:
        requirement, compare, target = PEERS[name]
        print(f"Comparing with {name}", file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder, reading(arguments.warehouse) as connection:
            found = compare(connection, Peer(name, requirement, arguments.environments or Path(folder)), Path(folder))
        ratio = found.theirs.wall / found.ours.wall
        rows.append(
            {
                "work": found.work,
                "peer": name,
                "our_seconds": f"{found.ours.wall:.3f}",
                "peer_seconds": f"{found.theirs.wall:.3f}",
                "ratio": f"{ratio:.1f}",
                "processor_ratio": f"{found.theirs.processor / found.ours.processor:.1f}",
                "target": f"{target}, {'met' if ratio >= target else 'MISSED'}",
                "largest_difference": f"{found.largest_difference:.1e}",
            }
        )
    show(from_frame(pd.DataFrame(rows)), "table")


if __name__ == "__main__":
    main()
