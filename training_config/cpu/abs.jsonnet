// ABS for minutes of training on a CPU. It learns from only the first 100 tokens of a document.
(import '../abs.jsonnet') {
  limits:: { max_tokens: 100 },
  embedding_dim:: 64,
  vocabulary_size:: 10000,

  // The decoder takes most of the time, so a batch holds targets of about one length.
  data_loader+: { batch_sampler+: { sorting_keys: ['target_classes'] } },
  model+: {
    sentence_encoder+: { encoder+: { hidden_size: 48 } },
    decoder+: { hidden_size: 96, attention_dim: 32 },
    output_vocabulary+: { mlp_dim: 64 },
    search+: { beam_size: 4, max_tokens: 60 },
  },
  trainer+: {
    num_epochs: 1,
    optimizer+: { lr: 0.006 },
    learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 0 },
  },
}
