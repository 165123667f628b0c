(import '../../training_config/cpu/nn_se.jsonnet') {
  model+: {
    document_encoder: { type: 'gru', hidden_size: 32, bidirectional: true },
    extractor: { type: 'with_document' },
    selector: { type: 'avoid', word: 'said' },
  },
}
