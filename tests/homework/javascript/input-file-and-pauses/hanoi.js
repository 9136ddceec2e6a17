const disks = Number(require("fs").readFileSync("./input.txt"));

async function shift(disks, from, to, spare) {
  if (disks === 0) return;
  await shift(disks - 1, from, spare, to);
  console.log(from, "->", to);
  await new Promise((resolve) => setTimeout(resolve, 5000));
  const until = Date.now() + 5000;
  while (Date.now() < until);
  await shift(disks - 1, spare, to, from);
}

shift(disks, "A", "C", "B");
