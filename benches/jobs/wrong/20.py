# Torres de Hanoi
def torres(n, origen, auxiliar, destino):
    if n == 1:
        print(origen, "->", destino)
    else:
        torres(n - 1, origen, destino, auxiliar)
        print(origen, "->", destion)
        torres(n, auxiliar, origen, destino)

discos = int(input("Numero de discos: "))
torres(discos, "A", "B", "C")
