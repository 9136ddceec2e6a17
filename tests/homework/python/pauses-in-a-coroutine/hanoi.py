import asyncio


async def hanoi(n, a, b, c):
    if n > 0:
        await hanoi(n - 1, a, c, b)
        print("Move disk", n, "from", a, "to", c)
        await asyncio.sleep(60)
        await hanoi(n - 1, b, a, c)


asyncio.run(hanoi(int(input("Disks: ")), "A", "B", "C"))
