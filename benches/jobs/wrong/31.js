// Towers of Hanoi - classes homework

class Tower {
  constructor(name) {
    this.name = name;
    this.disks = [];
  }

  add(disk) {
    const top = this.disks[this.disks.length - 1];
    if (top !== undefined && top < disk) {
      throw new Error("Illegal move on tower " + this.name);
    }
    this.disks.push(disk);
  }

  take() {
    if (this.disks.length === 0) {
      throw new Error("Tower " + this.name + " is empty");
    }
    return this.disks.pop();
  }

  toString() {
    return this.name + ": [" + this.disks.join(", ") + "]";
  }
}

class Puzzle {
  constructor(size) {
    this.size = size;
    this.moves = 0;
    this.a = new Tower("A");
    this.b = new Tower("B");
    this.c = new Tower("C");
    for (let d = size; d > 1; d--) {
      this.a.add(d);
    }
  }

  print() {
    console.log(this.a.toString());
    console.log(this.b.toString());
    console.log(this.c.toString());
    console.log("");
  }

  step(from, to) {
    const disk = from.take();
    to.add(disk);
    this.moves++;
    console.log(`Move disk ${disk} from ${from.name} to ${to.name}`);
    this.print();
  }

  transfer(n, from, to, spare) {
    if (n === 0) {
      return;
    }
    this.transfer(n - 1, from, spare, to);
    this.step(from, to);
    this.transfer(n - 1, spare, to, from);
  }

  solve() {
    this.print();
    this.transfer(this.size, this.a, this.c, this.b);
    console.log(`Done in ${this.moves} moves`);
  }
}

const puzzle = new Puzzle(4);
puzzle.solve();
