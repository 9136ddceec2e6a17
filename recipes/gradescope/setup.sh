#!/bin/sh
# Gradescope runs this once, as root, to build its image. The wheel and homework.toml lie beside it.
# It is written for the default image, Ubuntu 22.04.
set -eu
export DEBIAN_FRONTEND=noninteractive
apt-get update
# The default JDK there is 11, which lacks much that courses teach.
apt-get install -y ca-certificates curl g++ python3-venv openjdk-21-jdk-headless

# Ubuntu's own Node.js is 12, and hanoi needs 18 or newer.
node=v22.11.0
curl -fsSL -o /tmp/node.tar.gz "https://nodejs.org/dist/$node/node-$node-linux-x64.tar.gz"
tar -xzf /tmp/node.tar.gz -C /usr/local --strip-components=1 --no-same-owner
rm /tmp/node.tar.gz

python3 -m venv /opt/hanoi
/opt/hanoi/bin/pip install --no-index /autograder/source/hanoi_tutor-*.whl
ln -sf /opt/hanoi/bin/hanoi /usr/local/bin/hanoi

# A right program must pass in each language. So a toolchain that does not work fails this build, and no student.
cd "$(mktemp -d)"
cat >trial.py <<'END'
def h(n, a, b):
    if n: h(n - 1, a, 6 - a - b); print(a, "->", b); h(n - 1, 6 - a - b, b)
h(3, 1, 3)
END
cat >trial.js <<'END'
function h(n, a, b) { if (n) { h(n - 1, a, 6 - a - b); console.log(a, "->", b); h(n - 1, 6 - a - b, b); } }
h(3, 1, 3);
END
cat >trial.c <<'END'
#include <stdio.h>
void h(int n, int a, int b) { if (n) { h(n - 1, a, 6 - a - b); printf("%d -> %d\n", a, b); h(n - 1, 6 - a - b, b); } }
int main(void) { h(3, 1, 3); }
END
cp trial.c trial.cpp
cat >Trial.java <<'END'
public class Trial {
    static void h(int n, int a, int b) {
        if (n > 0) { h(n - 1, a, 6 - a - b); System.out.println(a + " -> " + b); h(n - 1, 6 - a - b, b); }
    }
    public static void main(String[] words) { h(3, 1, 3); }
}
END
hanoi check trial.py trial.js trial.c trial.cpp Trial.java --disks 2-3 --timeout 60 --unconfined=if-needed
