// NN-SE, the sentence extractor of Cheng & Lapata (2016), with the settings of their section 5.
(import 'base.libsonnet').neural {
  reader+:: { entity_recognizer: 'capitals' },
  limits:: { max_sentences: 100, max_sentence_tokens: 100 },
  batch_size:: 20,
  embedding_dim:: 150,

  model+: {
    type: 'sentence_extractor',
    sentence_encoder: { type: 'summed_cnn', output_dim: 300, widths: [1, 2, 3, 4, 5, 6, 7] },
    dropout: 0.5,
    document_encoder: { type: 'lstm_with_cell', hidden_size: 750 },
    extractor: { type: 'cheng_lapata', mlp_dim: 100, dropout: 0.5, curriculum_batches: 10000 },
    selector: { type: 'top_k' },
  },
  trainer+: { optimizer: { type: 'adam', lr: 0.001, betas: [0.99, 0.999] } },
}
