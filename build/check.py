"""python build/check.py [PYTEST ARGUMENTS...]: set up, the first time, and run the tests."""

import os
import sys

from environment import ROOT, become, set_up

if __name__ == "__main__":
    set_up("test", "experiments")
    os.chdir(ROOT)
    become("-m", "pytest", *sys.argv[1:])
