#!/bin/sh
# Gradescope runs this once, as root, to build its image. The wheel and homework.toml lie beside it.
set -eu
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y python3-venv default-jdk-headless g++ nodejs
python3 -m venv /opt/hanoi
/opt/hanoi/bin/pip install --no-index /autograder/source/hanoi_tutor-*.whl
ln -s /opt/hanoi/bin/hanoi /usr/local/bin/hanoi
