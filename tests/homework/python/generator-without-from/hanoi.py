def moves(source, target, spare, height):
    if height:
        yield from moves(source, spare, target, height - 1)
        yield source, target
        moves(spare, target, source, height - 1)
