// SWAP-NET (Jadhav & Rajan 2018), with the settings of the paper and of its authors' code.
(import 'base.libsonnet').neural {
  pointer_targets:: { type: 'pointer_targets', max_steps: 50 },
  reader+:: {
    entity_recognizer: 'capitals',
    token_indexers: { tokens: { type: 'word_id', numbers_as_zero: true } },
    field_builders: [$.pointer_targets],
  },
  limits:: { max_sentences: 50, max_tokens: 800 },
  batch_size:: 16,
  embedding_dim:: 100,
  vocabulary_size:: 150000,

  model+: {
    type: 'sentence_extractor',
    permute_entities: false,
    embedding_dropout: 0.5,
    sentence_encoder: {
      type: 'pooled',
      encoder: { type: 'padded_rnn', hidden_size: 100, bidirectional: true },
      scope: 'document',
      pooling: ['last'],
    },
    dropout: 0.5,
    document_encoder: { type: 'lstm_with_cell', hidden_size: 200 },
    extractor: {
      type: 'swap_net',
      attention_dim: 200,
      max_steps: $.pointer_targets.max_steps,
    },
    selector: { type: 'top_k' },
  },
  trainer+: { grad_norm: 2 },
}
