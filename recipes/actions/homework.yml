# For a student's repository, as .github/workflows/homework.yml. The wheel lies in .github.
# So does the students' copy of the assignment: hanoi assign homework.toml --out STARTER-REPOSITORY/.github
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
