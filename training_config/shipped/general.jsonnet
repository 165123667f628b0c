// The model `general-1`. Run it in the folder that benchmarks/general_corpora.py writes.
local train = { wikipedia: 1, elife: 1, proposals: 1, scisummnet: 1, scitldr: 0.5, klexikon: 1, qmsum: 0.25, squality: 1 };
local words = { wikipedia: 225, elife: 145, proposals: 86, scisummnet: 108, qmsum: 65, squality: 227 };

(import '../general.jsonnet') {
  train_data_path: {
    [name]: { path: name + '-train.jsonl', weight: train[name] }
    for name in std.objectFields(train)
  },
  validation_data_path: {
    [name]: { path: name + '-validation.jsonl', weight: 0.25, max_words: words[name] }
    for name in std.objectFields(words)
  },
}
