// The sizes for two cores that SummaRuNNer and SummaRuNNer-abs share.
{
  limits:: { max_sentences: 50, max_sentence_tokens: 50 },
  batch_size:: 32,
  embedding_dim:: 64,
  vocabulary_size:: 20000,

  model+: {
    sentence_encoder+: { encoder+: { hidden_size: 32 } },
    document_encoder+: { hidden_size: 64 },
    extractor+: { hidden_size: 64, max_positions: 50 },
  },
  trainer+: {
    num_epochs: 1,
    optimizer: { type: 'adam', lr: 0.004 },
    learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 0 },
  },
}
