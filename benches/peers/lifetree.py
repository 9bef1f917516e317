"""Runs a pattern in lifelib, and prints the seconds and MiB that this took after the imports.

Usage: lifetree.py HashLife|StreamLife GENERATIONS [-o OUTPUT.mc] PATTERN
"""

import contextlib
import json
import resource
import sys
import tempfile
import time

LAYERS = {"HashLife": 1, "StreamLife": -1}


def peak_mib() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


if __name__ == "__main__":
    algorithm, generations, *output, path = sys.argv[1:]
    with contextlib.redirect_stdout(sys.stderr):
        import lifelib  # type: ignore[import-untyped]

        session = lifelib.load_rules("b3s23")

    with tempfile.TemporaryDirectory() as folder:
        start, before = time.perf_counter(), peak_mib()
        tree = session.lifetree(memory=4000, n_layers=LAYERS[algorithm])
        end = tree.load(path, tempfile=f"{folder}/unpacked")[int(generations)]
        print(json.dumps([time.perf_counter() - start, peak_mib() - before]))
    if output:
        end.save(output[1])
