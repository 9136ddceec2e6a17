// returns an array of moves
const getMoves = (n, source, helper, target) => {
  if (n === 0) return [];
  let moves = getMoves(n - 1, source, target, helper);
  moves.push([source, target]);
  moves.concat(getMoves(n - 1, helper, source, target));
  return moves;
};

const answer = getMoves(4, "A", "B", "C");
answer.forEach((m) => console.log(m[0] + " -> " + m[1]));
