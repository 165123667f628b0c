// The greedy oracle, a ceiling for extractors. It reads the reference, and picks as many
// sentences as raise ROUGE.
(import 'base.libsonnet').classical {
  model+: {
    scorer: { type: 'oracle' },
    selector: { type: 'top_k', min_score: 0.5 },
    budget: {},
  },
}
