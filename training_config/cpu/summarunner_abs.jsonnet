// SummaRuNNer-abs at sizes for two cores.
(import '../summarunner_abs.jsonnet') + (import 'summarunner.libsonnet') + {
  model+: { extractor+: { embedding_dim: 32, output_words: 5000 } },
}
