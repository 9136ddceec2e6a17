const SCHIJVEN = 5;

function maakOplosser() {
  let zet = 0;
  return function los(n, van, naar, hulp) {
    if (n > 0) {
      los(n - 1, van, hulp, naar);
      console.log('Zet %d: schijf %d van %s naar %s', ++zet, n, van, naar);
      los(n - 1, hulp, naar, van);
    }
    return zet;
  };
}

console.log('Totaal:', maakOplosser()(SCHIJVEN, 'links', 'rechts', 'midden'));
