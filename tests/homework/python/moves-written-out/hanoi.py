for move in "AC AB CB AC BA BC AC".split():
    print(move[0], "->", move[1])
