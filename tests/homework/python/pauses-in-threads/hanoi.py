import queue
import threading

moves = queue.Queue()


def hanoi(n, a, b, c):
    if n > 0:
        hanoi(n - 1, a, c, b)
        moves.put((a, c))
        threading.Event().wait(60)
        hanoi(n - 1, b, a, c)


n = int(input("Disks: "))
threading.Timer(60, hanoi, [n, "A", "B", "C"]).start()
for _ in range(2**n - 1):
    print("%s -> %s" % moves.get())
