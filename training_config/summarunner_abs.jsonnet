// SummaRuNNer-abs: the same network, trained from references alone through a decoder.
(import 'summarunner.jsonnet') {
  reader+:: { labeler: 'none', field_builders: [{ type: 'reference_tokens', max_tokens: 100 }] },
  model+: { extractor+: { type: 'summarunner_abs', embedding_dim: 100 } },
}
