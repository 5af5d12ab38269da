"""python build/start.py [FILE...]: set up, the first time, and open the reader. Commands work too."""

import sys

from environment import become, set_up

if __name__ == "__main__":
    set_up()
    # -P keeps the working folder, which may hold anything, off the import path.
    become("-P", "-m", "lexreader", *sys.argv[1:])
