import sys

from cachegraft.cli import main

sys.exit(main(sys.argv[1:]))
