def hanoi(n, a, b, c):
    if n > 0:
	hanoi(n - 1, a, c, b)
        print "Move", a,
        print "to %s" % (
            c)  # the rest of the line
        hanoi(n - 1, b, a, c)

try:
    n = int(raw_input("Disks: "))
except ValueError, error:
    print >>sys.stderr, error
for i in xrange(3 / 2): hanoi(n, "A", "B", "C"); print "Done"
print
