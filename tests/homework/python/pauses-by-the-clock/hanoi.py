import subprocess
import time
from datetime import datetime, timedelta


def hanoi(n, a, b, c):
    if n > 0:
        hanoi(n - 1, a, c, b)
        print("Move disk", n, "from", a, "to", c)
        end = time.time() + 60
        while time.time() < end:
            pass
        end = datetime.now() + timedelta(minutes=1)
        while datetime.now() < end:
            pass
        subprocess.run(["cls"], check=True)
        hanoi(n - 1, b, a, c)


hanoi(int(input("Disks: ")), "A", "B", "C")
