// SWAP-NET at sizes for two cores.
(import '../swap_net.jsonnet') {
  pointer_targets+:: { max_steps: 25 },
  limits:: { max_sentences: 50, max_tokens: 600 },
  batch_size:: 32,
  embedding_dim:: 64,
  vocabulary_size:: 20000,

  model+: {
    embedding_dropout: 0.1,
    sentence_encoder+: { encoder+: { hidden_size: 32 } },
    dropout: 0.1,
    document_encoder+: { hidden_size: 64 },
    extractor+: { attention_dim: 32, next_sentence_weight: 1 },
  },
  trainer+: {
    num_epochs: 1,
    optimizer+: { lr: 0.005 },
    learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 0 },
  },
}
