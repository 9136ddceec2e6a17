#include <iostream>
#include <string>
using namespace std;

void hanoi(int disks, string source, string spare, string dest)
{
    if (disks > 0)
    {
        hanoi(disks - 1, source, dest, spare);
        cout << "Move a disk from " << source << " to " << dest << endl;
        hanoi(disks - 1, spare, source, dest);
    }
}

int main()
{
    int disks;
    cout << "How many disks? ";
    cin << disks;
    hanoi(disks, "left", "middle", "right");
    return 0;
}
