"""For test_resume.py: starts a run in the folder `a`, and SIGKILLs it and resumes it twenty times.

Prints how many deals each attempt began with. Attempts are forked, to start them warm.
"""

import os
import random
import signal
import threading
import time

import pandas  # noqa: F401
import pyarrow.parquet  # noqa: F401

import seasim
from seasim.reading.inputs import lineup_of
from seasim.running import chunks, folder
from seasim.running.jobs import Matches
from seasim.running.row_files import RowFiles, Rows

PAIR, GAMES, KILLS = ["greedy", "random"], 1201, 20
STAGES = 3  # the counts, the rows and the records


def sit(first, deals, delay):
    """Play until `delay` seconds after `deals` deals are done, wherever that finds it."""
    timer = threading.Timer(delay, os.kill, (os.getpid(), signal.SIGKILL))
    began = []

    def progress(done, expected):
        if not began:
            began.append(done)
            print(done, flush=True)
        if done >= deals and timer.ident is None:
            timer.start()

    if first:
        seasim.run(
            PAIR, GAMES, seed=3, out="a", record="a.jsonl.gz", rows="rows", progress=progress
        )
    else:
        seasim.resume("a", progress=progress)
    time.sleep(60)


chunks.Dispatcher._size = lambda *_: 10
folder.CHECKPOINT_SECONDS, folder.CHECKPOINT_SHARE = 0, 0.8
RowFiles.block = 100
for job in (Matches, Rows):
    job(lineup_of(PAIR), seasim.Rules(), 3).prepare()
seasim.regenerate(PAIR, seed=3, game=1)
seasim.run  # noqa: B018

chance = random.Random(7)
for number, deals in enumerate(sorted(chance.sample(range(STAGES * GAMES // 2), KILLS))):
    delay = chance.uniform(0, 0.005)
    if child := os.fork():
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    else:
        sit(number == 0, deals, delay)
        os._exit(1)
