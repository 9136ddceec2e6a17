function hanoi(n, from, to, via) {
  if (n === 0) return
  hanoi(n - 1, from, via, to)
  console.log(`Move disk ${n} from ${from} to ${to}`)
  hanoi(n - 1, via, to, from)
}
const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout })
rl.question('Disks? ', (answer) => {
  hanoi(Number(answer), 'A', 'C', 'B')
  rl.close()
})
