import tkinter as tk
from tkinter import messagebox, ttk


def moves(n, a, b, c):
    if n > 0:
        yield from moves(n - 1, a, c, b)
        yield a, c
        yield from moves(n - 1, b, a, c)


class App(tk.Frame):
    def __init__(self, master):
        super().__init__(master)
        self.canvas = tk.Canvas(self, width=600, height=200)
        self.field = ttk.Entry(self)
        self.field.insert(0, "3")
        ttk.Button(self, text="Solve", command=self.solve).pack(side=tk.LEFT)

    def solve(self):
        n = int(self.field.get())
        self.pegs = [[self.canvas.create_rectangle(-9 * i, 0, 9 * i, 9) for i in range(n, 0, -1)], [], []]
        self.left = moves(n, 0, 1, 2)
        self.step()

    def step(self):
        move = next(self.left, None)
        if move is None:
            messagebox.showinfo("Hanoi", "Done")
            return
        disk = self.pegs[move[0]].pop()
        x1, y1, x2, y2 = self.canvas.coords(disk)
        self.canvas.move(disk, 200 * move[1] - (x1 + x2) / 2, 0)
        self.pegs[move[1]].append(disk)
        self.after(800, self.step)


root = tk.Tk()
App(root).pack()
root.mainloop()
