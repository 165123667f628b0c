// Go on training the general model on your own corpus. Its vocabulary and sizes stay as they are.
(import '../general.jsonnet') {
  vocabulary: { type: 'bundled_general' },
  model+: { initializer: { regexes: [['.*', { type: 'bundled_general' }]] } },
  trainer+: { optimizer+: { lr: 0.002 } },
}
