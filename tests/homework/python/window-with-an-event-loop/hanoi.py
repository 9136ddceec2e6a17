import sys

import pygame
from pygame.locals import *


def hanoi(n, a, b, c):
    return hanoi(n - 1, a, c, b) + [(a, c)] + hanoi(n - 1, b, a, c) if n else []


pygame.init()
screen = pygame.display.set_mode((600, 300))
clock, font = pygame.time.Clock(), pygame.font.SysFont(None, 20)
plan, last = hanoi(int(input("Disks: ")), "A", "B", "C"), 0
while True:
    for event in pygame.event.get():
        if event.type == QUIT:
            pygame.quit()
            sys.exit()
    if plan and pygame.time.get_ticks() - last > 500:
        last = pygame.time.get_ticks()
        print("%s -> %s" % plan.pop(0))
    text = font.render("Hanoi", True, "black")
    screen.blit(text, (screen.get_width() // 2 - text.get_width() // 2, 0))
    pygame.display.flip()
    clock.tick(60)
