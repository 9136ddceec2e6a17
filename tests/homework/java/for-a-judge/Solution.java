class Solution {
    List<String> shift(int disks, char from, char to, char spare) {
        List<String> moves = new ArrayList<>();
        if (disks == 0) return moves;
        moves.addAll(shift(disks - 1, from, spare, to));
        moves.add(from + " -> " + to);
        moves.addAll(shift(disks - 1, spare, to, from));
        return moves;
    }
}
