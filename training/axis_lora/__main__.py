import sys

from axis_lora.cli import main

sys.exit(main(sys.argv[1:]))
