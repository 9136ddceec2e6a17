import java.util.Scanner;

// Assignment 6: menu driven Tower of Hanoi
public class HanoiMenu {
    static Scanner console = new Scanner(System.in);
    static int moves;

    static void printMenu() {
        System.out.println();
        System.out.println("*** TOWER OF HANOI ***");
        System.out.println("1. Solve");
        System.out.println("2. About the puzzle");
        System.out.println("3. Exit");
        System.out.print("Choice: ");
    }

    static void about() {
        System.out.println("The puzzle was invented by Edouard Lucas.");
        System.out.println("Big disks must never rest on small disks.");
    }

    static int readDisks() {
        int n = 0;
        while (n < 1) {
            System.out.print("How many disks? ");
            n = console.nextInt();
            if (n < 1) {
                System.out.println("Try again.");
            }
        }
        return n;
    }

    static void printMove(int disk, char from, char to) {
        moves++;
        System.out.println("Step " + moves + ": disk " + disk + " from " + from + " to " + to);
    }

    static void solve(int n, char from, char via, char to) {
        if (n == 0) {
            return;
        }
        printMove(n, from, to);
        solve(n - 1, from, to, via);
        solve(n - 1, via, from, to);
    }

    public static void main(String[] args) {
        int choice;
        do {
            printMenu();
            choice = console.nextInt();
            if (choice == 1) {
                moves = 0;
                int n = readDisks();
                solve(n, "A", "B", "C");
                System.out.println("Solved in " + moves + " moves.");
            } else if (choice == 2) {
                about();
            } else if (choice != 3) {
                System.out.println("Invalid choice.");
            }
        } while (choice != 3);
        System.out.println("Bye");
    }
}
