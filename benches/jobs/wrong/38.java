public class Hanoi {
    public static void main(String[] args) {
        int disks = 3;
        doTowers(disks, "A", "B", "C");
    }

    public void doTowers(int topN, String from, String inter, String to) {
        if (topN == 1) {
            System.out.println("Disk 1 from " + from + " to " + to);
        } else {
            doTowers(topN - 1, from, to, inter);
            System.out.println("Disk " + topN + " from " + from + " to " + to);
            doTowers(topN - 1, inter, from, to);
        }
    }
}
