# Name: Daniel O.
# Part 1 finds the moves, part 2 prints them, part 3 checks them


def find_moves(n, start, end, temp, result):
    if n > 0:
        find_moves(n - 1, start, temp, end, result)
        result.append((n, start, end)
    find_moves(n - 1, temp, end, start, result)


def print_moves(result):
    number = 1
    for disk, start, end in result:
        print(f"Move {number}: disk {disk} from {start} to {end}")
        number += 1


def check_moves(n, result):
    pegs = {
        "Left": list(range(n, 0, -1)),
        "Middle": [],
        "Right": [],
    }
    for disk, start, end in result:
        if len(pegs[start]) == 0:
            return False
        if pegs[start][-1] != disk:
            return False
        if len(pegs[end]) > 0 and pegs[end][-1] < disk:
            return False
        pegs[end].append(pegs[start].pop())
    return len(pegs["Right"]) == n


def get_number():
    ok = False
    while not ok:
        try:
            n = int(input("How many disks? "))
            if n > 0:
                ok = True
            else:
                print("It has to be more than zero")
        except ValueError:
            print("Whole numbers only please")
    return n


def main():
    print("*" * 30)
    print("TOWERS OF HANOI".center(30))
    print("*" * 30)
    n = get_number()
    result = []
    find_moves(n, "Left", "Right", "Middle", result)
    print_moves(result)
    print()
    print("Total moves:", len(result))
    if check_moves(n, result):
        print("Checked: everything is legal")
    else:
        print("Checked: there is a mistake")


main()
