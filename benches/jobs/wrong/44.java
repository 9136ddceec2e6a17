public class Towers
{
    public static void towers(int n, char source, char target, char spare)
    {
        if (n > 0);
        {
            towers(n - 1, source, spare, target);
            System.out.println("Move disk " + n + " from " + source + " to " + target);
            towers(n - 1, spare, target, source);
        }
    }

    public static void main(String[] args)
    {
        final int DISKS = 4;
        towers(DISKS, 'A', 'C', 'B');
    }
}
