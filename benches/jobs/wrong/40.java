import java.util.ArrayList;
import java.util.List;

public class HanoiList {
    static List<String> steps(int n, String source, String helper, String dest) {
        List<String> result = new ArrayList<>();
        if (n == 1) {
            result.add(source + " -> " + helper);
            return result;
        }
        result.addAll(steps(n - 1, source, dest, helper));
        result.add(source + " -> " + dest);
        result.addAll(steps(n - 1, helper, source, dest));
        return result;
    }

    public static void main(String[] args) {
        for (String s : steps(4, "A", "B", "C")) {
            System.out.println(s);
        }
    }
}
