move_disk("A", "B")  # The small disk gets out of the way.
move_disk("A", "C")  # The largest disk moves.
move_disk("B", "C")  # The small disk follows it.
