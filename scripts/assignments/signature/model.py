def move_tower(disks: int, start: str, goal: str, spare: str) -> None:
    if disks == 0:
        return
    move_tower(disks - 1, start, spare, goal)
    print(f"Move disk {disks} from {start} to {goal}")
    move_tower(disks - 1, spare, goal, start)
