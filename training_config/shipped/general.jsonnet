// The model `general-1`. Run it in the folder that benchmarks/general_corpora.py writes.
local weights = {
  wikipedia: 0.6,
  elife: 1,
  proposals: 1,
  scisummnet: 0.8,
  scitldr: 0.4,
  klexikon: 0.6,
  qmsum: 0.2,
  squality: 1,
  questions: 1,
};
local words = { wikipedia: 225, elife: 145, proposals: 86, scisummnet: 108, qmsum: 65, squality: 227 };

(import '../general.jsonnet') {
  train_data_path: {
    [name]: { path: name + '-train.jsonl', weight: weights[name] }
    for name in std.objectFields(weights)
  },
  validation_data_path: {
    [name]: { path: name + '-validation.jsonl', weight: 0.25, max_words: words[name] }
    for name in std.objectFields(words)
  },
  trainer+: { num_epochs: 2, validation_metric: '-loss' },
}
