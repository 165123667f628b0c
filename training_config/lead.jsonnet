// LEAD: the first three sentences. There is nothing to learn.
(import 'base.libsonnet').classical {
  model+: {
    scorer: { type: 'lead' },
    selector: { type: 'top_k', max_skips: 0 },
  },
}
