// The model `swap_net`.
(import '../cpu/swap_net.jsonnet') + (import '../rouge_loss.libsonnet') + {
  model+: { rouge_loss+: { weight: 15 } },  // The pointers' loss is far larger than a label's.
}
