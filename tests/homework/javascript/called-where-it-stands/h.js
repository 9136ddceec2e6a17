document.writeln("<h1>Towers of Hanoi</h1><ol>");
(function tower(n, a, b, c) {
    if (n == 0) return;
    tower(n - 1, a, c, b);
    document.writeln("<li>" + a + " &rarr; " + c + "</li>");
    tower(n - 1, b, a, c);
})(4, 1, 2, 3);
document.writeln("</ol>");
