const disks = Number(process.argv[2]);
const jobs = [[disks, "A", "C", "B"]];
while (jobs.length > 0) {
  const [count, start, goal, spare] = jobs.pop();
  if (count === 1) {
    console.log(`${start} -> ${goal}`);
  } else {
    jobs.push([count - 1, start, goal, spare]);
    jobs.push([1, start, goal, spare]);
    jobs.push([count - 1, start, goal, spare]);
  }
}
