function hanoi(n, from, to, via) {
  if (n === 0) return
  hanoi(n - 1, from, via to)
  console.log(`Move disk ${n} from ${from} to ${to}`)
  hanoi(n - 1, via, to, from)
}
hanoi(3, 'A', 'C', 'B')
