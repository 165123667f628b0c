// TGRAPH, after Parveen et al. 2015: an integer program over importance, coherence and LDA topics.
(import 'base.libsonnet').classical {
  dataset_reader+: { max_instances: 5000 },  // For LDA. Set this to null to read the whole corpus.
  model+: {
    scorer: { type: 'topic_graph' },
    // Covering topics is this system's guard against redundancy, so no n-gram is blocked.
    selector: { type: 'ilp', topic_gain: 0.1, ngram_size: null },
  },
}
