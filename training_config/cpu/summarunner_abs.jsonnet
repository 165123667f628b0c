// SummaRuNNer-abs at sizes for two cores.
(import '../summarunner_abs.jsonnet') + (import 'summarunner.libsonnet') + {
  model+: { extractor+: { embedding_dim: 32, output_words: 5000 } },
  // At SummaRuNNer's rate every probability can reach 1, where it stays, and the model is Lead.
  trainer+: { optimizer+: { lr: 0.001 } },
}
