# Bring 2 disks from A to C. The first move is done for you.

move_disk("A", "B")
