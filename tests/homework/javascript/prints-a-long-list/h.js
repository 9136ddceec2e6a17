function hanoi(n,from='A',to='C',via='B'){
 if(n===0) return [];
 return [...hanoi(n-1,from,via,to),[from,to],...hanoi(n-1,via,to,from)];
}
console.log(hanoi(3));
