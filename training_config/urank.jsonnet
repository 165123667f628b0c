// URANK, after Wan 2010: ranks a record's sentences together with those of its `related` documents.
// There is nothing to learn.
(import 'base.libsonnet').classical {
  model+: { scorer: { type: 'unified_rank' } },
}
