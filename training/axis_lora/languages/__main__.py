import sys

from axis_lora.languages.cli import main

sys.exit(main(sys.argv[1:]))
