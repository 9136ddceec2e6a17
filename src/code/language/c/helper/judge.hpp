// What an online judge puts in front of a class or a function that has no main.

#include <bits/stdc++.h>
using namespace std;
