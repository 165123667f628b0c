#!/usr/bin/env bash
# Install the light distribution from a git URL into a clean environment, and use it elsewhere.
set -euo pipefail
repo=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset PYTHONPATH
cp "$repo"/fixtures/{story.txt,test.jsonl,report.pdf} .

refuses() {  # The words that the one line of error must have, then the command.
  if "${@:2}" 2> message.txt; then echo "'${*:2}' was not refused"; exit 1; fi
  test "$(wc -l < message.txt)" -eq 1 && grep --quiet --fixed-strings "$1" message.txt && return
  cat message.txt
  exit 1
}

"${PYTHON:-python3}" -m venv --without-pip env
install() { "${PYTHON:-python3}" -m pip --python env/bin/python install --quiet "$@"; }
command=env/bin/allennlp-extractive
install "git+file://$repo#subdirectory=packaging/lite"
echo "The light environment takes $(du --summarize --block-size=MB env | cut -f1)."
env/bin/python -c '
from importlib.util import find_spec
assert not [name for name in ("allennlp", "torch", "spacy", "scipy") if find_spec(name)]'

for model in $($command models | grep --invert-match 'full install' | cut -d ' ' -f 1); do
  test "$($command summarize story.txt --model "$model" --sentences 2 | wc -l)" -eq 2
done
$command summarize test.jsonl --workers 2 --output out.jsonl
$command summarize story.txt --output story.html
$command score out.jsonl --references test.jsonl | grep --quiet --ignore-case rouge
$command prepare test.jsonl --output prepared.jsonl
HOME=/nonexistent env/bin/python -c '
import allennlp_extractive
assert allennlp_extractive.summarize("Rain fell. It stopped.", max_sentences=1).selected'

full='pip install . &&'
refuses "$full" $command train config.jsonnet
refuses "$full" $command init project
refuses "$full" $command export news --output news.zip
refuses "$full" $command summarize story.txt --model "$repo/allennlp_extractive/archives/news.tar.gz"
refuses 'allennlp-extractive-lite[serve]' $command serve
refuses 'allennlp-extractive-lite[pdf]' $command summarize report.pdf
install 'allennlp-extractive-lite[pdf]'
$command summarize report.pdf --query 'What caused the delays?' | grep --quiet 'worn signal'
echo "The light distribution works."
