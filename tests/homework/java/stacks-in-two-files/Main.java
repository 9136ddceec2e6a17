public class Main {
    public static void main(String[] args) {
        int n = 4;
        Peg a = new Peg(), b = new Peg(), c = new Peg();
        for (int i = n; i > 0; i--) a.disks.push(i);
        a.send(n, c, b);
    }
}
