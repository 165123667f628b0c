"""The word lists of the sentence splitter for languages but English. `Language` explains each."""

ANY_LANGUAGE = {
    "titles": "dr dra prof mr mrs mme mlle sr sra srta sig dott st vs cf",
    "before_numbers": "art fig tab vol nr no n° nº pp pag tel ca max min",
    "list_ends": "etc",
}
"""Added to each of the `TABLES`, and all that a language without one has."""

DOTTED_ORDINALS = (
    "bs", "cs", "da", "de", "et", "eu", "fi", "fo", "hr", "hu", "is",
    "lb", "lv", "nb", "nn", "no", "pl", "sk", "sl", "sr", "tr",
)  # fmt: skip
SHORTEN_FREELY = (
    "be", "bg", "cs", "de", "kk", "mk", "pl", "ru", "sk", "sr", "uk",
)  # fmt: skip

SAME_AS = {"nb": "no", "nn": "no", "bs": "hr", "mr": "hi", "ne": "hi"}

TABLES = {
    "ar": {"titles": "د أ ا أ.د ص.ب"},
    "bg": {
        "titles": "проф доц акад инж ул бул напр вж т.е св",
        "before_numbers": "чл ал стр фиг табл бр тел",
        "abbreviations": "гр млн млрд хил лв",
        "openers": "а аз в във за има как когато на не ние но по след те това този той тя",
    },
    "cs": {
        "titles": "ing mgr bc mudr judr phdr rndr doc např tzv tj resp mj sv ul pí",
        "before_numbers": "str čl odst obr kap písm cca",
        "abbreviations": "mil mld tis stol nám",
        "list_ends": "atd apod aj",
        "openers": """a ale byl byla do jak je jeho její já když na od pak po podle pro ten to v ve
            z""",
    },
    "da": {
        "titles": "hr fru f.eks bl.a dvs jf pga evt inkl ekskl",
        "before_numbers": "kl stk kap jan feb aug sep okt nov dec",
        "abbreviations": "kr mio mia osv",
        "openers": "da de den der det dette du efter en et han hun hvis i jeg men nu og på så vi",
    },
    "de": {
        "titles": """hr hrn fr dipl ing bzw ca vgl sog hl kgl kath ggf evtl inkl exkl zzgl bspw z.b
            d.h u.a v.a z.t i.d.r geb gest lat griech engl frz franz ital span russ dt ehem bzgl gem
            lt med""",
        "before_numbers": "abs abb az bd kap ziff jan feb apr aug sep sept okt nov dez mind rd",
        "abbreviations": "usw etc str mio mrd jh jhd chr co hrsg aufl std tsd ff al",
        "openers": """aber allerdings als am an auch auf aus außerdem bei beim bis da dabei dadurch
            daher damals damit danach dann das dazu dem den denn der deshalb die dies diese dieser
            dieses doch dort durch ein eine einer einige er es für heute hier ich ihr ihre im in man
            mit nach noch nun nur seit sein seine sie so später trotzdem um und unter viele vom von
            vor während was weil wenn wer wie wir zu zum zur über""",
        "subjects": "ich wir er sie es man",
        "unfinished": "der des dem den eine einer eines einem einen und oder von zum zur im",
    },
    "el": {
        "titles": "κ κα δρ καθ π.χ βλ δηλ αγ",
        "before_numbers": "αρ σελ παρ κεφ τηλ",
        "abbreviations": "εκατ δισ χλμ",
        "openers": "αλλά από αυτή αυτό δεν είναι η θα και με ο οι σε στην στο τα το όμως",
        "stops": ";",
    },
    "es": {
        "titles": """cap gob pres sres sras dres lic lcdo lcda ing arq profa mtro mtra dña gral cnel
            tte pdte sto sta av avda excmo excma ilmo mons pbro dip ej p.ej aprox vid""",
        "also_words": "cap",
        "before_numbers": """arts pág págs núm nro cap inc apdo párr ed lun mié jue vie sáb dom ene
            feb abr jun jul ago sept oct nov dic""",
        "abbreviations": "ud uds vd vds ee uu ee.uu cía hnos dpto depto admón ltda bros jr prov",
        "openers": """a además ahora al aunque como con cuando de desde después durante el ella
            ellos en entre es esa ese eso esta estas este esto estos fue hay hoy la las lo los luego
            más muchos nada nadie no nosotros para pero por qué se según si sin su sus también todo
            todos tras un una y ya yo él""",
        "unfinished": "el la los las un una de del y que",
    },
    "fi": {
        "titles": "esim mm ns ks vrt tri",
        "before_numbers": "klo",
        "abbreviations": "milj mrd",
        "list_ends": "jne ym yms",
        "openers": "ei he hän ja jos kun me minä mutta myös ne nyt se sen siellä sitä tämä",
    },
    "fr": {
        "titles": """m mm gén cap col lt cdt mmes mlles me mgr pr ste av apr bd boul env ex p.ex
            resp""",
        "also_words": "m mm me ex cap col",
        "before_numbers": "al chap éd tél réf sect suiv janv févr avr juil juill sept oct nov déc",
        "abbreviations": "cie hab éd coll dir trad dép arr ibid op cit jr",
        "openers": """à alors après au aujourd aussi avec c ce cela celle celui cependant ces cet
            cette chaque comme d dans de depuis des donc elle elles en enfin ensuite et il ils j je
            l la le les leur lors mais nous on par personne pour puis quand sa selon ses si son sur
            tous tout un une vous""",
        "subjects": "je j on nous",
        "unfinished": "le la les un une de du des et ou",
    },
    "hi": {
        "titles": """डॉ डा प्रो श्री श्रीमती सुश्री कु पं स्व मो ले प्रा सौ इंजी रु सं क्र पृ ए बी
            सी डी एफ जी एच जे के एल एम एन ओ पी आर एस टी यू वी""",
    },
    "hr": {
        "titles": "npr tzv tj sv mr ing doc",
        "before_numbers": "br str čl",
        "list_ends": "itd",
        "openers": "a ali i iz kada na nakon ne od on ona oni ovo prema to u za",
    },
    "hu": {
        "titles": "pl ill kb ún id ifj özv",
        "abbreviations": "kft zrt stb",
        "openers": "a az de egy ez ezt ha is itt ma majd már még nem és ő",
    },
    "hy": {"stops": ":"},
    "it": {
        "titles": """pres amm sigg sig.ra dott.ssa prof.ssa avv ing arch geom rag on sen dir gen col
            cav comm mons magg ten egr gent spett es cfr""",
        "also_words": "on gen col",
        "before_numbers": """artt pagg cap co par lett num sez lgs d.lgs feb apr ago sett ott nov
            dic""",
        "abbreviations": "soc cod civ pen proc cass ed",
        "list_ends": "ecc",
        "openers": """a al alla anche che ci come con da dal dopo e egli era gli ha i il in inoltre
            io l la le lei lo lui ma molti nessuno nel nella noi non oggi per poi quando questa
            questo se secondo si sono tuttavia tutti tutto un una è""",
        "unfinished": "il lo la gli le un una di del della e",
    },
    "nl": {
        "titles": """dhr mevr mw drs ir ing ds bijv bv o.a d.w.z m.b.t t.o.v i.p.v zgn resp incl
            excl""",
        "before_numbers": "blz hfst afb jan feb apr aug sept okt nov dec",
        "abbreviations": "mln mld jl",
        "list_ends": "enz",
        "openers": """als bij daar daarna dan dat de deze die dit door een en er het hier hij
            iedereen ik in je maar men met na niemand nu om ook op toen volgens voor wat we wij ze
            zij zijn zo""",
        "subjects": "ik we wij hij",
        "unfinished": "de een van en of",
    },
    "no": {
        "titles": "f.eks bl.a dvs jf pga evt inkl ekskl",
        "before_numbers": "kl kap jan feb aug sep okt nov des",
        "abbreviations": "kr mill mrd osv",
        "openers": "da de den der det dette du en et etter han hun hvis i jeg men nå og på så vi",
    },
    "pl": {
        "titles": "mgr inż hab doc ks św gen płk ul al pl np tzw tj m.in ds woj im",
        "also_words": "im gen",
        "before_numbers": "ok str ust poz rys godz rozdz pkt",
        "abbreviations": "tys mln mld proc",
        "list_ends": "itd itp",
        "openers": """a ale był była do i jak jednak jego jest na nie od on ona oni po potem nikt
            teraz wszyscy ta ten to w we z za""",
    },
    "pt": {
        "titles": "srs sras drs profa eng arq av exmo exma sto sta pe gen cel dep ex p.ex aprox",
        "also_words": "ex",
        "before_numbers": "arts pág págs núm cap inc ed jan fev abr jun jul ago set out nov dez",
        "abbreviations": "ltda cia séc jr",
        "openers": """a agora além ao as com como depois e ela ele eles em essa esse esta este eu
            foi hoje isso já mas na no não nós o os para por quando se segundo também todos tudo
            ninguém um uma é""",
        "unfinished": "o os um uma de do da e",
    },
    "ro": {
        "titles": "dl dna dra ing conf str bd sf ex",
        "before_numbers": "alin lit cap",
        "openers": "acest aceasta acesta dar de din după ea ei el este eu la nu o pe se un în și",
    },
    "ru": {
        "titles": """проф акад доц тов ул пер просп св ср напр т.е т.к т.н т.ч англ нем фр франц лат
            греч итал исп укр рус яп кит букв сокр""",
        "before_numbers": """табл рис стр гл ст пп разд прил илл вып кв корп тел ок род ум янв февр
            авг сент окт нояб дек""",
        "abbreviations": """см им гг вв тыс млн млрд руб коп долл обл пос пгт дер оз пл пр ст ген
            зам зав ред изд соавт чел экз мин сек кв куб""",
        "list_ends": "др т.д т.п",
        "openers": """а был была были было в во вот все для его её если затем здесь и из их к как
            когда кроме мы на не но о однако он она они оно от по после потом при с сейчас так также
            там тогда у что эта эти это этот я""",
        "subjects": "я мы он она они",
    },
    "sk": {
        "titles": "ing mgr bc mudr judr doc napr tzv resp sv ul",
        "before_numbers": "str čl ods obr",
        "list_ends": "atď",
        "openers": "a ale bol bola do je jeho keď na od po podľa potom pre ten to v vo z",
    },
    "sv": {
        "titles": "t.ex bl.a dvs s.k p.g.a jfr inkl exkl",
        "before_numbers": "kl kap sid jan feb aug sep okt nov dec",
        "abbreviations": "kr osv",
        "openers": "de den det detta du då efter en ett han hon i jag men nu när och om på så vi",
    },
    "tr": {
        "titles": "doç av sn op uzm yrd öğr gör alb org bkz örn hz",
        "before_numbers": "md sf",
        "abbreviations": "cad sok mah apt şti ltd vb yy",
        "openers": """ama ancak ben bir biz bu bugün bunu burada daha fakat her herkes kimse o onlar
            sonra ve şimdi""",
    },
    "uk": {
        "titles": "проф акад доц вул просп св напр див англ лат",
        "before_numbers": "табл рис стор ст тел",
        "abbreviations": "ім тис млн млрд грн обл рр",
        "list_ends": "ін",
        "openers": "а але в вона вони він для з за його ми на не після також у це цей я і її",
    },
}
