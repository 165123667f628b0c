// NN-SE at sizes for two cores.
(import '../nn_se.jsonnet') {
  limits:: { max_sentences: 50, max_sentence_tokens: 60 },
  batch_size:: 32,
  embedding_dim:: 64,
  vocabulary_size:: 20000,

  model+: {
    sentence_encoder+: { output_dim: 100, widths: [1, 2, 3] },
    dropout: 0.2,
    document_encoder+: { hidden_size: 128 },
    extractor+: { mlp_dim: 64, dropout: 0.2, curriculum_batches: 800 },
  },
  trainer+: { num_epochs: 2, optimizer+: { lr: 0.002, betas: [0.9, 0.999] } },
}
