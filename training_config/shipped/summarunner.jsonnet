// The model `summarunner`.
(import '../cpu/summarunner.jsonnet') + (import '../rouge_loss.libsonnet')
