"""The class to extend for a file format of your own."""

from allennlp.common import Registrable

from allennlp_extractive.reading.formats import document_format


class DocumentFormat(document_format.DocumentFormat, Registrable):
    """Turns one file into records, in `read`. Its base class has the parameters and the methods.

    A registered format is also detected, if it has `suffixes` or overrides `recognises`, and can
    be built without arguments.
    """

    default_implementation = "auto"
