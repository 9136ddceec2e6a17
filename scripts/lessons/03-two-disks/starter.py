# Bring 2 disks from A to C. The first move is done for you.

from hanoi_course import move_disk

move_disk("A", "B")
