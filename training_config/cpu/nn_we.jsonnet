// NN-WE for minutes of training on a CPU. Word features make up for the little data.
(import '../nn_we.jsonnet') {
  drop:: 'highlight',
  limits:: { max_tokens: 400, max_sentence_tokens: 60 },
  batch_size:: 32,
  embedding_dim:: 64,
  vocabulary_size:: 10000,

  // The decoder takes most of the time, so a batch holds targets of about one length.
  data_loader+: { batch_sampler+: { sorting_keys: ['target_classes'] } },
  model+: {
    sentence_encoder+: { output_dim: 64, widths: [1, 2, 3] },
    dropout: 0.0,
    document_encoder+: { hidden_size: 96 },
    decoder+: { attention_dim: 48, dropout: 0.0 },
    output_vocabulary+: { attention_dim: 48, noise_words: null, word_features: true },
  },
  trainer+: {
    num_epochs: 1,
    optimizer+: { lr: 0.006, betas: [0.9, 0.999] },
    learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 0 },
  },
}
