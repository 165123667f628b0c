// LREG (Cheng & Lapata 2016, section 5): logistic regression over five features.
// For word2vec vectors, as in the paper, set model.scorer.pretrained_file.
(import 'base.libsonnet').classical {
  // Six weights settle long before the end of a large corpus. Set this to null to read it all.
  dataset_reader+: { labeler: 'given', max_instances: 5000 },
  model+: { scorer: { type: 'logistic_regression' } },
}
