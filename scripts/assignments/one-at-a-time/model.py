from collections.abc import Iterator


def each_move(disks: int, start: str, goal: str, spare: str) -> Iterator[tuple[str, str]]:
    if disks > 0:
        yield from each_move(disks - 1, start, spare, goal)
        yield start, goal
        yield from each_move(disks - 1, spare, goal, start)
