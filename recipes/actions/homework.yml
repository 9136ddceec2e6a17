# For a student's repository, as .github/workflows/homework.yml. The wheel and homework.toml lie in .github.
name: Homework
on: push
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
      - run: pipx install .github/hanoi_tutor-*.whl
      - run: hanoi check --assignment .github/homework.toml
