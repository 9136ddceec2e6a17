def move_tower(disks: int, start: int, goal: int, spare: int) -> None:
    if disks > 0:
        move_tower(disks - 1, start, spare, goal)
        print(f"{start} to {goal}")
        move_tower(disks - 1, spare, goal, start)


height = int(input())
print((1 << height) - 1)
move_tower(height, 1, 3, 2)
