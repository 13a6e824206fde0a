import sys

from splitwood.cli import main

sys.exit(main())
