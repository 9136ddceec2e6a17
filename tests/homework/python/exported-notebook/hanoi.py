!pip install colours
%matplotlib inline
from IPython.display import clear_output

get_ipython().system("ls")


def hanoi(n, a, b, c):
    if n > 0:
        hanoi(n - 1, a, c, b)
        print("Move disk", n, "from", a, "to", c)
        clear_output()
        hanoi(n - 1, b, a, c)


n = 3
get_ipython().run_line_magic("time", "hanoi(n, 'A', 'B', 'C')")
