#include <cmath>
#include <iostream>
#include <stack>
using namespace std;

// Iterative solution, CS2 homework 5

struct Rod {
    char name;
    stack<int> disks;
};

void moveDisk(Rod &from, Rod &to)
{
    int disk = from.disks.top();
    from.disks.pop();
    to.disks.push(disk);
    cout << "Move disk " << disk << " from " << from.name << " to " << to.name << endl;
}

void moveBetween(Rod &x, Rod &y)
{
    if (x.disks.empty())
    {
        moveDisk(y, x);
    }
    else if (y.disks.empty())
    {
        moveDisk(x, y);
    }
    else if (x.disks.top() > y.disks.top())
    {
        moveDisk(x, y);
    }
    else
    {
        moveDisk(y, x);
    }
}

int main()
{
    int n;
    cout << "Enter the number of disks: ";
    cin >> n;

    Rod source, helper, target;
    source.name = 'A';
    helper.name = 'B';
    target.name = 'C';
    if (n % 2 == 0)
    {
        swap(helper.name, target.name);
    }

    for (int i = n; i >= 1; i--)
    {
        source.disks.push(i);
    }

    int total = pow(2, n) - 1;
    for (int i = 1; i <= total; i++)
    {
        if (i % 3 == 1)
            moveBetween(source, target);
        else if (i % 3 == 2)
            moveBetween(source, helper);
        else
            moveBetween(helper, target);
    }
    return 0;
}
