# Tower of Hanoi with a menu
# Intro to Programming, project 2

import time

move_number = 0


def print_rules():
    print()
    print("RULES")
    print("Only one disk can be moved at a time.")
    print("Only the top disk of a peg can be taken.")
    print("A disk may never lie on a smaller disk.")
    print()


def ask_disks():
    while True:
        text = input("Enter the number of disks: ")
        if not text.isdigit():
            print("That is not a number.")
        elif int(text) < 1:
            print("You need at least one disk.")
        else:
            return int(text)


def report(disk, old, new):
    global move_number
    move_number = move_number + 1
    print(f"{move_number}. Move disk {disk} from {old} to {new}")
    time.sleep(0.01)


def hanoi(n, start, spare, finish):
    if n == 1:
        report(1, start, finish)
    else:
        hanoi(n - 1, start, finish, spare)
        report(n, start, spare)
        hanoi(n - 1, spare, start, finish)


def run_solver():
    global move_number
    move_number = 0
    n = ask_disks()
    hanoi(n, "A", "B", "C")
    print("Finished in", move_number, "moves.")


def menu():
    while True:
        print("===== TOWER OF HANOI =====")
        print("1) Solve the puzzle")
        print("2) Show the rules")
        print("3) Quit")
        choice = input("Your choice: ")
        if choice == "1":
            run_solver()
        elif choice == "2":
            print_rules()
        elif choice == "3":
            print("Goodbye!")
            break
        else:
            print("Please type 1, 2 or 3.")


menu()
