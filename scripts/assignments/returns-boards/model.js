function positions(disks) {
  const stacks = [Array.from({ length: disks }, (_, index) => disks - index), [], []];
  const snapshot = () => stacks.map((stack) => `[${stack}]`).join(" ");
  const history = [snapshot()];
  function moveTower(height, start, goal, spare) {
    if (height === 0) return;
    moveTower(height - 1, start, spare, goal);
    stacks[goal].push(stacks[start].pop());
    history.push(snapshot());
    moveTower(height - 1, spare, goal, start);
  }
  moveTower(disks, 0, 2, 1);
  return history;
}
