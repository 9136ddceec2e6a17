class Solution {
public:
    void shift(int disks, string from, string to, string spare) {
        if (disks == 0) return;
        shift(disks - 1, from, spare, to);
        cout << from << " -> " << to << endl;
        shift(disks - 1, spare, to, from);
    }
};
