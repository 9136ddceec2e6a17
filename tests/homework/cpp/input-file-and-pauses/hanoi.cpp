#include <chrono>
#include <fstream>
#include <iostream>
#include <thread>
using namespace std;

void shift(int disks, char from, char to, char spare) {
    if (disks == 0) return;
    shift(disks - 1, from, spare, to);
    cout << from << " -> " << to << endl;
    this_thread::sleep_for(chrono::seconds(5));
    shift(disks - 1, spare, to, from);
}

int main() {
    int disks;
    ifstream file("input.txt");
    cin.rdbuf(file.rdbuf());
    cin >> disks;
    shift(disks, 'A', 'C', 'B');
}
