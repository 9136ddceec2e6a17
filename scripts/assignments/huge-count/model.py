MOST_DISKS_SHOWN = 10


def move_tower(disks: int, start: str, goal: str, spare: str) -> None:
    if disks > 0:
        move_tower(disks - 1, start, spare, goal)
        print(f"{start} -> {goal}")
        move_tower(disks - 1, spare, goal, start)


height = int(input())
if height <= MOST_DISKS_SHOWN:
    move_tower(height, "A", "C", "B")
print(f"Total: {2**height - 1}")
