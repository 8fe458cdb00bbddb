"""What becomes of the stored replies.

python -m benchmarks.replies
"""

from collections import Counter

from tests.replies.corpus import FILES, OUTCOMES, cases


def main() -> None:
    print(f"{'':20} {'moves':>6} {' '.join(f'{o:>11}' for o in OUTCOMES)}  no move  misproposed")
    for path in FILES:
        found = cases(path)
        moves = Counter(case.outcome() for case in found if case.meant)
        others = Counter(case.outcome() for case in found if not case.meant)
        counts = " ".join(f"{moves[outcome]:11}" for outcome in OUTCOMES)
        rest = f"{others.total():8} {others['misproposed']:12}"
        misplayed = (moves + others)["misplayed"]
        print(f"{path.stem:20} {moves.total():6} {counts} {rest}   {misplayed} played wrongly")


if __name__ == "__main__":
    main()
