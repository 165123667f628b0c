"""The English word lists of the sentence splitter. `Language` explains each."""

ENGLISH = {
    "titles": """mr mrs ms mx messrs mme mlle dr drs prof rev fr msgr hon pres gov govs sen sens rep
        reps atty amb supt insp det ofc gen maj col lt capt cpt cmdr cdr adm brig sgt cpl pvt pfc
        spc suppl mt e.g i.e eg cf viz vs v approx p.s""",
    "also_words": "ms mx rev hon pres gov sen rep reps det gen col mt",
    "before_numbers": """pt subd cl no nos fig figs eq eqs eqn sec sect ch chap vol vols pp art para
        tab ref refs ex op ca est ext tel apt ste rte rs jan feb mar apr jun jul aug sep sept oct
        nov dec mon tue tues wed thu thur thurs fri sat sun max min avg n° nº""",
    "references": """fig figs eq eqs eqn sec secs sect subsec ch chap vol vols art arts para tab pt
        bk app appx sched exh prop thm lem cor def defn alg obs rem ver amend amdt const res ord reg
        regs stat ann supp cir ct fed civ crim cr proc evid rptr cong sess dist div misc bankr super
        sup ed so pub rec doc exec admin ins educ ry comp cas crit am int soc sci natl acad phys
        chem biol med lett id com""",
    "abbreviations": """st ft jr sr esq inc corp co ltd bros plc dept univ assn assoc asst govt ave
        blvd rd hwy al ors anr resp incl excl esp misc subsp spp var fig figs eq eqs jan feb aug
        sept oct nov dec oz lb lbs sq hr hrs ala ariz cal calif tex colo conn fla ga kan ky md mich
        minn mo mont neb nev okla tenn va vt wis wyo""",
    "regions": """ark del ill ind kans la mass me miss nebr ore oreg pa penn wash wisc w.va alta man
        ont que sask""",
    "list_ends": "etc",
    "openers": """a about according after again all also although an and another any are as at
        because before both but by can despite did do does during each earlier even every finally
        for from furthermore he her here his how however i if in instead is it its last later let
        many meanwhile more moreover most much my neither nevertheless no none nobody not nothing
        now on once one only other others our over perhaps several she since so some still such that
        the their then there therefore these they this those though thus to today two under unlike
        until was we what when where whether which while who why with yet you your""",
    "subjects": "i im it we they he she you the this there my our thanks please",
    "after_labels": """and or but because which that in on at for to with by from as if when is was
        has had does did would will can could may must also below above before after during under
        since shows gives implies states holds follows says lists requires allows bans limits
        applies proves yields took won lost""",
    "unfinished": "the a an of and or nor than whose its their",
    "speech_verbs": """said says say asked asks ask wrote writes added adds replied replies told
        tells shouted shouts yelled yells cried cries exclaimed exclaims joked jokes wondered
        wonders tweeted tweets posted posts screamed screams responded responds demanded demands
        recalled recalls quipped claimed claims alleged alleges insisted insists declared declares
        announced announces argued argues asserted boasted boasts lied denied denies admitted warned
        warns whispered whispers muttered mutters murmured mumbled called calls answered answers
        inquired enquired snapped retorted protested pleaded begged urged gasped sighed laughed
        sobbed roared bellowed barked growled hissed shrieked chanted repeated continued began
        interrupted suggested explained remarked thought read reads sang spat texted reported""",
}
