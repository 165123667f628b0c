// The model `swap_net`.
(import '../cpu/swap_net.jsonnet') + (import '../rouge_loss.libsonnet') + {
  model+: {
    extractor+: { keyword_once: true },
    rouge_loss+: { weight: 40 },  // The pointers' loss is far larger than a label's.
  },
  trainer+: { num_epochs: 2 },
}
