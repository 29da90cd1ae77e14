"""Train the completion model, and print its folder.

python -m aforesaid.training.completion recipes/completion.toml --data DIR -o runs/completion
"""

import argparse
from pathlib import Path

from aforesaid.core.errors import AforesaidError
from aforesaid.training.completion.run import run

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("recipe", type=Path)
parser.add_argument("--data", type=Path, metavar="DIR")
parser.add_argument("--output", "-o", type=Path, required=True, metavar="DIR")
options = parser.parse_args()
try:
    print(run(options.recipe, options.data, options.output))
except AforesaidError as error:
    parser.exit(2, f"{error}\n")
