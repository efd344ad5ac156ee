"""Run the benchmarks, and print their results as Markdown tables."""

import argparse
import time
from importlib import import_module


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "part",
        nargs="?",
        choices=["numbers", "reading", "verdicts", "page-verdicts", "demos", "form", "pages"],
        help="default: all",
    )
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="numbers: only jobs whose name has this text"
    )
    parser.add_argument("--cpu", action="store_true", help="numbers, reading: count processor time")
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter
    if options.part in (None, "numbers"):
        import_module("benchmarks.report").main(only=options.only, clock=clock)
    if options.part in (None, "reading"):
        import_module("benchmarks.reading").main(clock)
    for part, module in (
        ("verdicts", "verdicts"),
        ("page-verdicts", "page_verdicts"),
        ("demos", "demo_latency"),
        ("form", "form"),
        ("pages", "reader_waits"),
    ):
        if options.part in (None, part):
            import_module(f"benchmarks.{module}").main()


if __name__ == "__main__":
    main()
