// SummaRuNNer at sizes for two cores.
(import '../summarunner.jsonnet') + (import 'summarunner.libsonnet')
