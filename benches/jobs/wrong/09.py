def solve(n, frm, to, using):
    if n == 1:
        print(f"Take disk 1 from peg {frm} to peg {to}")
    else:
        solve(n - 1, frm, using, to)
        print(f"Take disk {n - 1} from peg {frm} to peg {to}")
        solve(n - 1, using, to, frm)

def main():
    n = int(input("Number of disks: "))
    solve(n, "A", "C", "B")

main()
