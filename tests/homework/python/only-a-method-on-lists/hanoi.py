class Solution:
    def hanota(self, A, B, C):
        self.move(len(A), A, B, C)

    def move(self, n, A, B, C):
        if n:
            self.move(n - 1, A, C, B)
            C.append(A.pop())
            self.move(n - 1, B, A, C)
