import java.util.*;
class Peg {
    Stack<Integer> disks = new Stack<>();
    void send(int n, Peg to, Peg via) {
        if (n > 0) {
            send(n - 1, via, to);
            to.disks.push(disks.pop());
            via.send(n - 1, to, this);
        }
    }
}
