import pygame

picture = pygame.image.load("disk.png")


def hanoi(n, a, b, c):
    if n > 0:
        hanoi(n - 1, a, c, b)
        print("Move disk", n, "from", a, "to", c)
        hanoi(n - 1, b, a, c)


if picture.get_width() > 10:
    hanoi(3, "A", "B", "C")
