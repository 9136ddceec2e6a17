// Tower of Hanoi
// I worked out the small towers with coins, and build on them.
// The plan is a list of [from, to] pairs. It is checked and then played.

fn plan_one(from, to) {
    let plan = [];
    plan.push([from, to]);
    plan
}

fn plan_two(from, to, via) {
    let plan = [];
    plan.push([from, via]);
    plan.push([from, to]);
    plan.push([via, to]);
    plan
}

fn plan_three(from, to, via) {
    let plan = [];
    plan.push([from, to]);
    plan.push([from, via]);
    plan.push([to, via]);
    plan.push([from, to]);
    plan.push([via, from]);
    plan.push([via, to]);
    plan.push([from, to]);
    plan
}

fn plan_block(size, from, to, via) {
    if size == 1 {
        return plan_one(from, to);
    }
    if size == 2 {
        return plan_two(from, to, via);
    }
    plan_three(from, to, via)
}

fn split_up(n) {
    let blocks = [];
    let left = n;
    while left > 3 {
        blocks.push(3);
        left -= 3;
    }
    if left > 0 {
        blocks.push(left);
    }
    blocks
}

fn make_plan(n, from, to, via) {
    let plan = [];
    let blocks = split_up(n);
    if blocks.len() == 0 {
        return plan;
    }
    let bottom = blocks.pop();

    // upper blocks wait on the spare peg
    for size in blocks {
        plan += plan_block(size, from, via, to);
    }

    plan += plan_block(bottom, from, to, via);

    // and then they follow
    for size in blocks {
        plan += plan_block(size, via, to, from);
    }
    plan
}

fn looks_ok(plan) {
    for step in plan {
        if step.len() != 2 {
            return false;
        }
        if step[0] == step[1] {
            return false;
        }
    }
    true
}

fn bar(count) {
    let text = "";
    for i in 0..count {
        text += "#";
    }
    text
}

fn show_heights() {
    for peg in pegs() {
        print(`${peg} ${bar(height(peg))}`);
    }
}

fn play(plan) {
    let count = 0;
    for step in plan {
        move_disk(step[0], step[1]);
        count += 1;
    }
    count
}

fn solve(n, from, to, via) {
    let plan = make_plan(n, from, to, via);
    if !looks_ok(plan) {
        print("the plan is broken");
        return;
    }
    let count = play(plan);
    show_heights();
    if is_solved() {
        print(`solved with ${count} moves`);
    } else {
        print("not solved");
    }
}
