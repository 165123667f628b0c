// ILP, after Woodsend & Lapata 2010: selects phrases, and so compresses sentences.
// It needs a parser: python -m spacy download en_core_web_sm
(import 'base.libsonnet').classical {
  dataset_reader+: { max_instances: 500 },  // Each is parsed. Set this to null to read them all.
  model+: {
    type: 'phrase_extractor',
    scorer: { type: 'phrase_salience', parser: { type: 'spacy', model: 'en_core_web_sm' } },
    budget: { max_sentences: 4, max_words: 60 },
  },
}
