"""Time the solver, beside mmstrat if it is given: python benchmarks/solver.py --peer PATH"""

import argparse
import json
import signal
import statistics
import subprocess
import time
from functools import partial
from pathlib import Path

from timing import MASTERMIND, medians, row, run, scratch_home, table

from mastermind import Rules, solver

PEER_NAMES = {"minimax": "minmax", "parts": "parts", "expected": "minavg", "entropy": "entropy"}


def solve(pegs, colors, repeats, strategy, threads, *more):
    """Our command."""
    rules = ["--pegs", pegs, "--colors", colors, "--repeats", repeats]
    return [
        *MASTERMIND,
        "solve",
        *rules,
        "--strategy",
        strategy,
        "--threads",
        threads,
        "--json",
        *more,
    ]


def race(arguments, pegs, colors, repeats, strategy):
    """Run ours and the peer in turns, on one thread, and print a row."""
    commands = {
        "ours": solve(pegs, colors, repeats, strategy, 1),
        "start": solve(2, 3, repeats, strategy, 1),
    }
    if arguments.peer:
        rules = f"p{pegs}c{colors}{'r' if repeats == 'always' else 'n'}"
        commands["peer"] = [
            arguments.peer,
            "-r",
            rules,
            "-s",
            PEER_NAMES.get(strategy, strategy),
            "-S",
            "-q",
        ]
    runs = medians(
        {name: partial(run, command) for name, command in commands.items()}, arguments.repeats
    )
    ours, peer = runs["ours"], runs.get("peer")
    row(
        f"{pegs}x{colors}{'n' * (repeats == 'never')} {strategy}",
        json.loads(ours.output)["total"],
        f"{ours.seconds:.2f}",
        f"{ours.seconds - runs['start'].seconds:.2f}",
        f"{ours.megabytes:.0f}",
        *compared(ours.seconds, peer and peer.seconds),
    )
    return ours.seconds, peer and peer.seconds


def compared(ours, peer):
    """The peer's time, and how many times ours that is."""
    return (f"{peer:.2f}", f"{peer / ours:.1f}x") if peer else ("", "")


def against_the_peer(arguments):
    """The four 5x8 trees, and four optima."""
    table("work", "total", "seconds", "beyond start-up", "MB", "mmstrat", "ratio")
    ours, peers = zip(*(race(arguments, 5, 8, "always", name) for name in PEER_NAMES), strict=True)
    row(
        "the four trees",
        "",
        f"{sum(ours):.2f}",
        "",
        "",
        *compared(sum(ours), arguments.peer and sum(peers)),
    )
    for colors, repeats in [(6, "always"), (8, "never"), (9, "never"), (7, "always")]:
        race(arguments, 4, colors, repeats, "optimal")


def two_threads(arguments):
    """Start-up aside means in one process, with the kernels loaded."""

    def seconds(threads):
        started = time.perf_counter()
        for name in PEER_NAMES:
            solver.solve(rules, name, threads=threads)
        return time.perf_counter() - started

    rules = Rules.preset("super")
    trees = [[solver.solve(rules, name, threads=n).strategy for name in PEER_NAMES] for n in (1, 2)]
    is_identical = trees.pop() == trees.pop()
    pairs = [(seconds(1), seconds(2)) for _ in range(3 * arguments.repeats)]
    table("work", "one thread", "two threads", "ratio", "identical trees")
    one, two = map(statistics.median, zip(*pairs, strict=True))
    row("the four 5x8 trees", f"{one:.2f}", f"{two:.2f}", f"{one / two:.2f}x", is_identical)


def interruptions():
    """How long Ctrl-C takes to end a solve that is five seconds in."""
    table("work", "seconds from Ctrl-C to exit")
    for name, size in {
        "6x9 entropy": (6, 9, "always", "entropy"),
        "5x8 optimal": (5, 8, "always", "optimal"),
    }.items():
        with subprocess.Popen(
            map(str, solve(*size, 2)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as process:
            time.sleep(5)
            started = time.perf_counter()
            process.send_signal(signal.SIGINT)
        row(name, f"{time.perf_counter() - started:.2f}")


def long_runs(home, widths):
    """Each once, on two threads, and each verified."""
    table("work", "total", "worst", "proved optimal", "seconds", "MB")
    out = Path(home) / "strategy.json"
    work = {
        "4x10n (`bulls`) optimal": solve(4, 10, "never", "optimal", 2),
        "6x9 entropy": solve(6, 9, "always", "entropy", 2),
        **{f"5x8 `--width {w}`": solve(5, 8, "always", "optimal", 2, "--width", w) for w in widths},
    }
    for name, command in work.items():
        result = run([*command, "--out", out])
        verified = json.loads(run([*MASTERMIND, "verify", out, "--json"]).output)
        is_optimal = json.loads(result.output)["optimal"]
        row(
            name,
            verified["total"],
            verified["worst"],
            is_optimal,
            f"{result.seconds:.0f}",
            f"{result.megabytes:.0f}",
        )


def main():
    """Run what the options ask for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", help="the path of an optimized build of mmstrat")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument(
        "--long", nargs="*", metavar="WIDTH", help="only the long runs, 5x8 at these widths"
    )
    arguments = parser.parse_args()
    with scratch_home() as home:
        for strategy in ("entropy", "optimal"):
            run(solve(2, 3, "always", strategy, 1))
        if arguments.long is None:
            against_the_peer(arguments)
            two_threads(arguments)
            interruptions()
        else:
            long_runs(home, arguments.long)


if __name__ == "__main__":
    main()
