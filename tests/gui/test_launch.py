import os
import subprocess
import sys

from lexreader.gui.samples import SAMPLES

# Qt's bindings abort the process, about once in 200 launches, if another thread imports while they load.
WATCHED_LAUNCH = """
import sys
from concurrent.futures import ThreadPoolExecutor
from lexreader.gui.application import start_controllers

submit, loaded = ThreadPoolExecutor.submit, []
ThreadPoolExecutor.submit = lambda *job: (loaded.append("shiboken6" in sys.modules), submit(*job))[1]
start_controllers(sys.argv[1:]).close()
print(set(loaded))
"""


def test_no_job_starts_before_qts_bindings_have_loaded(tmp_path):
    launched = subprocess.run(
        [sys.executable, "-c", WATCHED_LAUNCH, SAMPLES[0].path],
        env=os.environ | {"LEXREADER_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert launched.stdout.strip() == "{True}"
