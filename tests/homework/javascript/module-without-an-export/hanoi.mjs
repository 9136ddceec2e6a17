function shift(disks, from, to, spare) {
  if (disks === 0) return;
  shift(disks - 1, from, spare, to);
  console.log(from, "->", to);
  shift(disks - 1, spare, to, from);
}
