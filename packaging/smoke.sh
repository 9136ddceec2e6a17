#!/bin/sh
# Tries an installed hanoi, in a folder of its own: sh packaging/smoke.sh COMMAND...
set -eu
project=$(cd "$(dirname "$0")/.." && pwd)
cd "$(mktemp -d)"

# Takes the exit status and a piece of the output that are due, and then the command.
expect() {
    wanted=$1 text=$2 status=0
    shift 2
    "$@" >answer 2>&1 || status=$?
    if [ "$status" != "$wanted" ] || ! grep -q -- "$text" answer; then
        echo "FAILED with status $status: $*" && cat answer && exit 1
    fi
    echo "ok: $*"
}

mkdir -p "class/Zoë Ng"
cp "$project/scripts/solvers/recursive.rhai" "class/Zoë Ng/right.rhai"
cp "$project/scripts/mistakes/wrong-pegs-in-call.rhai" class/wrong.rhai
printf 'def h(n, a, c, b):\r\n    if n:\r\n        h(n - 1, a, b, c)\r\n        print(a, "→", c)\r\n        h(n - 1, b, c, a)\r\nh(int(input()), "A", "C", "B")\r\n' >class/program.py
sed 's/a, b, c/a, c, b/' class/program.py >wrong.py
echo 'while True: pass' >endless.py
printf 'new 2\r\nA B\r\nsave game.txt\r\nload game.txt\r\nstep 2\r\n' >typed

expect 0 "fewest moves" "$@" check "class/Zoë Ng/right.rhai"
expect 1 '"line":4.*"confirmed":true' "$@" check class/wrong.rhai --json
expect 0 "fewest moves" "$@" check class/program.py --recursive
expect 1 '"line":3.*"confirmed":true' "$@" check wrong.py --json
expect 1 "never ends" "$@" check endless.py
expect 0 "returns to line 3" "$@" run class/program.py --step
expect 0 "fewest moves" "$@" check --disks 1-3 --exec 'python -X utf8 "class/program.py"'
expect 1 "still running" "$@" check --disks 1 --timeout 2 --json --exec "python endless.py"
expect 0 "the fewest possible" "$@" <typed
expect 0 "Lesson 1" "$@" learn --language python
cp "$project/scripts/lessons/04-leap/solution.py" hanoi-course/04-leap.py
expect 0 "Lesson 4 passed" "$@" learn --lesson leap --check
expect 0 "3 graded" "$@" grade class --programs --unconfined=if-needed --out reports
printf 'student,score\r\nwrong,50\r\n' >reports/overrides.csv
expect 0 "50/100" "$@" grade class --out reports
