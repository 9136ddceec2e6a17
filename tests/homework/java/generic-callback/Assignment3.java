import java.util.function.BiConsumer;

public class Assignment3 {
  static <T> void hanoi(int n, T a, T b, T c, BiConsumer<T, T> onMove) {
    if (n == 0) return;
    hanoi(n - 1, a, c, b, onMove);
    onMove.accept(a, c);
    hanoi(n - 1, b, a, c, onMove);
  }

  static class Driver {
    public static void main(String[] args) {
      hanoi(3, "red", "green", "blue", (x, y) -> System.out.println(x + " -> " + y));
    }
  }
}
