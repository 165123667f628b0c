"""The registrable side of the file formats, whose code is in `reading.formats`."""

from allennlp_extractive.data.formats import built_in
from allennlp_extractive.data.formats.document_format import DocumentFormat

__all__ = ["DocumentFormat", "built_in"]
