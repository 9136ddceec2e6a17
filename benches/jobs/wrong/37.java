public class TowerOfHanoi {
    static void move(int n, char from, char to, char aux) {
        if (n == 0) return;
        move(n - 1, from, aux, to);
        System.out.println("Move disk " + n + " from " + from + " to " + to);
        move(n - 1, aux, to, from);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter number of disks: ");
        int n = in.nextInt();
        move(n, 'A', 'C', 'B');
    }
}
