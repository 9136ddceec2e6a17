import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Scanner;

public class IterativeHanoi {

    static class Pole {
        String label;
        Deque<Integer> disks = new ArrayDeque<>();

        Pole(String label) {
            this.label = label;
        }

        int top() {
            if (disks.isEmpty()) {
                return Integer.MAX_VALUE;
            }
            return disks.peek();
        }
    }

    static void shift(Pole from, Pole to) {
        int disk = from.disks.pop();
        to.disks.push(disk);
        System.out.println("Move disk " + disk + " from " + from.label + " to " + to.label);
    }

    static void legalMove(Pole p, Pole q) {
        if (p.top() < q.top()) {
            shift(p, q);
        } else {
            shift(q, p);
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Enter the number of disks: ");
        int n = sc.nextInt();

        Pole src = new Pole("A");
        Pole aux = new Pole("B");
        Pole dst = new Pole("C");
        for (int d = n; d > 0; d--) {
            src.disks.push(d);
        }

        // with an even number the other two change places
        if (n % 2 == 0) {
            Pole t = aux;
            aux = dst;
            dst = t;
        }

        int total = (int) Math.pow(2, n) - 1;
        for (int i = 1; i <= total; i++) {
            switch (i % 3) {
                case 1:
                    legalMove(src, dst);
                case 2:
                    legalMove(src, aux);
                    break;
                default:
                    legalMove(aux, dst);
                    break;
            }
        }
        sc.close();
    }
}
