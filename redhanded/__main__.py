"""`python -m redhanded`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # `python -m` searches the current folder first, where a user's own rules.py or models.py would hide ours.
    here = Path.cwd()
    if here != Path(__file__).resolve().parents[1]:
        sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != here]

    from redhanded.cli import main

    main()
