def hanoi(n, source="A", target="C", spare="B"):
    if n == 1:
        return
    yield from hanoi(n - 1, source, spare, target)
    yield n, source, target
    yield from hanoi(n - 1, spare, target, source)


for disk, a, b in hanoi(4):
    print(f"disk {disk} from {a} to {b}")
