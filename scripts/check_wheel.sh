#!/usr/bin/env bash
# Build a wheel, install it into a clean environment, and use it from another folder.
set -euo pipefail
repo=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset PYTHONPATH

"${PYTHON:-python3}" -m venv env
export PATH="$scratch/env/bin:$PATH"
pip install --quiet --upgrade pip
pip wheel --quiet --no-deps --wheel-dir wheels "git+file://$repo"
pip install --quiet -c "$repo/constraints.txt" wheels/*.whl

if python -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
  allennlp-extractive summarize "$repo/fixtures/story.txt" > /dev/null
  if allennlp-extractive init project 2> message.txt; then echo "init ran without AllenNLP"; exit 1; fi
  grep --quiet 'pip install --no-deps allennlp==2.10.1' message.txt
  pip install --quiet --no-deps allennlp==2.10.1
fi

allennlp-extractive init project
allennlp train project/training_config/cpu/nn_se.jsonnet -s run > log.txt 2>&1 || { cat log.txt; exit 1; }
allennlp predict run/model.tar.gz project/fixtures/test.jsonl --silent --output-file out.jsonl \
  > log.txt 2>&1 || { cat log.txt; exit 1; }
test "$(grep --count '"selected": \[[0-9]' out.jsonl)" -eq "$(wc -l < project/fixtures/test.jsonl)"
allennlp extractive summarize project/fixtures/story.txt --output story.html
grep --quiet '</html>' story.html
cp "$repo/fixtures/report.pdf" .
allennlp-extractive summarize report.pdf --query 'What caused the delays?' | grep --quiet 'worn signal'
test -n "$(allennlp-extractive summarize project/fixtures/story.txt --model swap_net)"

# Beside the light distribution, installed after it and then before it, it is still the full plugin.
pip wheel --quiet --no-deps --wheel-dir light "git+file://$repo#subdirectory=packaging/lite"
for wheel in light/*.whl wheels/*.whl; do
  pip install --quiet --no-deps --force-reinstall "$wheel"
  test -n "$(allennlp-extractive summarize project/fixtures/story.txt --model run/model.tar.gz)"
done
echo "The wheel works."
