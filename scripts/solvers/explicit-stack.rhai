// Recursion by hand, as on a calculator with no local variables:
// three lists remember each waiting call, and `depth` says how many are waiting.
let sizes = [];
let froms = [];
let tos = [];
sizes.pad(disks(), 0);
froms.pad(disks(), "");
tos.pad(disks(), "");
let depth = 0;

let n = disks();
let from = source();
let to = target();
while n > 0 || depth > 0 {
    if n > 0 {
        // Put this call on the stack, and go down into its first half.
        sizes[depth] = n;
        froms[depth] = from;
        tos[depth] = to;
        depth += 1;
        to = spare(from, to);
    } else {
        // Take up the last waiting call: move its largest disk, then do its second half.
        depth -= 1;
        n = sizes[depth];
        to = tos[depth];
        move_disk(froms[depth], to);
        from = spare(froms[depth], to);
    }
    n -= 1;
}
