// The bundled model: a small extractor for English news that chooses its own summary length.
(import 'base.libsonnet').neural {
  reader+:: {
    tokenizer: 'regex_words',
    // Neither indexer sees case.
    token_indexers: {
      tokens: { type: 'word_id' },
      mentions: { type: 'first_mention' },
    },
    field_builders: ['ngram_overlap'],
  },
  limits:: { max_sentences: 80, max_tokens: 1500 },
  embedding_dim:: 32,
  vocabulary_size:: 20000,

  model+: {
    type: 'sentence_extractor',
    embedder+: { token_embedders+: { mentions: { type: 'mention_statistics' } } },
    sentence_encoder: {
      type: 'pooled',
      encoder: { type: 'window', hidden_size: 64, dilations: [1] },
      scope: 'document',
      pooling: ['mean', 'sum'],
    },
    document_encoder: { type: 'padded_rnn', hidden_size: 64, bidirectional: true },
    extractor: { type: 'linear' },
    set_scorer: { type: 'expected_rouge', candidates: 8, max_size: 5 },
    selector: { type: 'best_set' },
    budget: {},
  },
  trainer+: {
    num_epochs: 2,
    optimizer+: { lr: 0.004 },
    learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 0 },
  },
}
