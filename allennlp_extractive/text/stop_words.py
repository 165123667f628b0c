"""English function words, listed here so that no heavy library is imported for them."""

_BY_KIND = {
    "determiners": """
        a all an another any both each either enough every few fewer least less many more most much
        neither no none other others own same several some such that the these this those""",
    "pronouns": """
        anybody anyone anything everybody everyone everything he her hers herself him himself his i
        it its itself me mine my myself nobody nothing our ours ourselves she somebody someone
        something their theirs them themselves they us we what whatever which whichever who whoever
        whom whose you your yours yourself yourselves""",
    "prepositions": """
        about above across after against along amid among around as at before behind below beneath
        beside besides between beyond by despite down during except for from in inside into like
        near of off on onto out outside over per since through throughout till to toward towards
        under unlike until up upon via with within without""",
    "conjunctions": """
        although and because but how if nor once or so than though unless when whenever where
        whereas wherever whether while why yet""",
    "auxiliaries": """
        am are be been being can cannot could did do does doing done had has have having is may
        might must ought shall should was were will would""",
    "adverbs": """
        again ago almost already also always else even ever here however just never not now often
        only perhaps quite rather still then there therefore thus too very""",
    "clitics, as tokenizers split them off": """
        'd 'll 'm 're 's 've n't ’d ’ll ’m ’re ’s ’ve n’t""",
}

STOP_WORDS: frozenset[str] = frozenset(" ".join(_BY_KIND.values()).split())
