// The model `nn_se`.
(import '../cpu/nn_se.jsonnet') + (import '../rouge_loss.libsonnet') + {
  model+: { extractor+: { curriculum_batches: 400 } },
  trainer+: {
    num_epochs: 1,
    optimizer+: { lr: 0.004 },
    learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 0 },
  },
}
