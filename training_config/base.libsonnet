// What all systems share. A config extends `neural` or `classical`, and sets the hidden (::)
// fields, which are written into both the training and the validation reader.

// The fixtures lie beside this file's folder, wherever the command is run from.
local fixtures = std.join('/', std.foldl(
  function(path, part)
    if part == '..' && path != [] && !std.member(['', '.', '..'], path[std.length(path) - 1])
    then path[:std.length(path) - 1]
    else path + [part],
  local parts = std.split(std.thisFile, '/');
  parts[:std.length(parts) - 1] + ['..', 'fixtures'],
  [],
));

local common = {
  reader:: { type: 'extractive' },
  limits:: {},  // For training only: validation and prediction read whole documents.

  type: 'extractive',
  dataset_reader: self.reader { limits: $.limits },
  validation_dataset_reader: self.reader,
  train_data_path: fixtures + '/train.jsonl',
  validation_data_path: fixtures + '/validation.jsonl',
  datasets_for_vocab_creation: ['train'],
  validation_data_loader: { batch_size: 32 },
  model: { budget: { max_sentences: 3 } },
};

{
  neural: common {
    batch_size:: 32,
    embedding_dim:: 100,
    word_vectors:: null,  // A file from `allennlp-extractive embed`, with `embedding_dim` columns.
    vocabulary_size:: 100000,

    local config = self,
    vocabulary: { max_vocab_size: config.vocabulary_size, min_count: { tokens: 2 } },
    data_loader: {
      batch_sampler: { type: 'bucket', batch_size: config.batch_size, sorting_keys: ['tokens'] },
    },
    model+: {
      embedder: { token_embedders: { tokens: {
        type: 'embedding',
        embedding_dim: config.embedding_dim,
        pretrained_file: config.word_vectors,
      } } },
    },
    trainer: {
      optimizer: { type: 'adam', lr: 0.001 },
      grad_norm: 5,
      num_epochs: 10,
      patience: 3,
      validation_metric: ['+rouge1', '+rouge2'],
      checkpointer: { type: 'atomic', keep_most_recent_by_count: 1 },
      run_confidence_checks: false,
    },
  },

  classical: common {
    reader+:: { token_indexers: {}, labeler: 'none' },
    data_loader: { batch_size: 32, max_instances_in_memory: 1024 },  // Streamed.
    vocabulary: { type: 'empty' },
    model+: { type: 'classical_extractor' },
    trainer: { type: 'fit_once' },
  },
}
