// NN-ABS, the abstractive baseline of Cheng & Lapata (2016): NN-WE with an open vocabulary.
(import 'nn_we.jsonnet') {
  reader+:: { field_builders: ['open_targets'] },
  dataset_reader+: { field_builders: $.reader.field_builders },
  vocabulary_size:: 30000,  // Every step of the search scores every word.

  model+: { output_vocabulary+: { type: 'all_words' } },
}
