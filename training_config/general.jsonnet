// The general model: it forecasts the words of a document's reference, and covers them. It reads
// all of a document of any length, with its title, its headings and a question.
(import 'base.libsonnet').neural {
  reader+:: {
    tokenizer: 'script_words',
    token_indexers: { tokens: { type: 'word_id', numbers_as_zero: true } },
    prose_only: true,
    labeler: 'none',
    field_builders: ['token_statistics', 'ngram_overlap'],
  },
  limits:: { max_tokens: 30000 },
  embedding_dim:: 32,
  vocabulary_size:: 12000,
  batch_tokens:: 10000,

  data_loader: {
    batch_sampler: { type: 'max_tokens_sampler', max_tokens: $.batch_tokens, sorting_keys: ['tokens'] },
  },
  validation_data_loader: { batch_size: 1 },
  model+: {
    type: 'sentence_extractor',
    feature_dim: 43,  // What `token_statistics` gives.
    word_hiding: 0.15,
    sentence_encoder: {
      type: 'pooled',
      encoder: { type: 'window', hidden_size: 64, dilations: [1] },
      scope: 'document',
      pooling: ['mean', 'sum'],
    },
    document_encoder: { type: 'padded_rnn', hidden_size: 64, bidirectional: true },
    extractor: { type: 'forecast', hidden_size: 64 },
    selector: { type: 'cover' },
    budget: {},
    rouge: { dialect: 'unicode' },
  },
  trainer+: {
    num_epochs: 3,
    optimizer+: { lr: 0.004 },
    grad_norm: 2,
    learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 0 },
  },
}
