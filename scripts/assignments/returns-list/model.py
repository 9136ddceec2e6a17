def tower_moves(disks: int, start: str, goal: str, spare: str) -> list[tuple[str, str]]:
    if disks == 0:
        return []
    before = tower_moves(disks - 1, start, spare, goal)
    after = tower_moves(disks - 1, spare, goal, start)
    return before + [(start, goal)] + after
