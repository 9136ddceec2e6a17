import threading


def hanoi():
    while True:
        try:
            [n for n in iter(int, 1) if n]
        except:
            pass


threading.Thread(target=hanoi).start()
