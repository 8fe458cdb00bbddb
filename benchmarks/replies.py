"""What becomes of the stored replies.

python -m benchmarks.replies
"""

from collections import Counter

from tests.replies.corpus import FILES, cases


def main() -> None:
    for path in FILES:
        found = cases(path)
        moves = Counter(case.outcome() for case in found if case.meant)
        others = Counter(case.outcome() for case in found if not case.meant)
        print(f"{path.stem:22} {moves.total()} moves: {dict(sorted(moves.items()))}")
        print(f"{'':22} {others.total()} with none: {dict(sorted(others.items()))}")


if __name__ == "__main__":
    main()
