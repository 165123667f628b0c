"""Model-written examples of each kind of boundary. A bar marks each one, and `de:` the language."""

import re

import pytest

from allennlp_extractive.text.splitting import split_sentences

KINDS = {
    "a_colon_in_armenian": [
        "hy:Գնացքը մեկնում է 10:30-ին:| Մենք ուշացանք:",
        "hy:Անձրև է գալիս:|Երեխաները տանն են:| 2020 թվականը ծանր էր:",
        "The sign said: Keep out.",
    ],
    "a_semicolon_in_greek": [
        "el:Έχεις ώρα;| Ναι, έχω.| Πού πάμε;",
        "el:«Πού πας;» ρώτησε η Μαρία.| Κανείς δεν απάντησε.",
        "el:Το έδειξαν πολλοί (Lund 2001; Roy 2004) πριν από χρόνια.",
        "el:Ο κ. Νικολάου ήρθε;| 20 άτομα περίμεναν.",
    ],
    "a_code_that_is_cited": [
        "It fails under Cal. Civ. Code § 1714 and Tex. Bus. & Com. Code Ann. § 17.46.| We agree.",
        "de:Laut Az. 4 O 12/20 ist das falsch.| Er zahlt.",
    ],
    "an_underline": [
        "The mill by the river will close at the end of\nthe month.\n"
        "|Notice to all of the staff of it\n|------------------------------------------\n"
        "|Nobody is to work there from the start of\nMay."
    ],
    "a_list_label": [
        "- 1. Open the valve.\n|- 2. Wait.",
        "* 10. Sand the door.\n|◦ b. Paint it.\n|> 3. Let it dry.",
        "**1.** Mix the flour.\n|iv. Bake it.\n|2.3.1. Cool it.\n|A. Serve it.",
        "1) Drain the tank| 2) Dry it| 3) Fill it",
        "1. Set the dial to 2.| Then wait.",
    ],
    "turns_of_a_chat": [
        "Jo: shall we take the early train to the\n|Sam: sure if you can get up in time,\n|Jo: ha",
        "ana: did you get the parcel I sent\n|ben: not yet but it is only monday\n|ana: true",
        "[09:14] Li Wei: the build is red again and\n|[09:15] Omar: looking at it right now,\n"
        "|[09:20] Li Wei: thanks",
        "<kit> anyone around to look at this\n|<mo> give me ten minutes or\n|<kit> fine",
        "3/4/21, 10:02 - Eva: we are at the gate,\n|3/4/21, 10:03 - Raj: coming down now",
        "Ina: I went to the market and bought all of the\napples that they had\n|Paul: why,\n"
        "|Ina: for the cake",
        "The council gave the tenants only one reason for the\ndelay: the roof had not been paid "
        "for by the\nowners.",
    ],
    "a_citation_or_note": [
        "Peat stores carbon.[1, 4–6]| Drains release it.[2][3]| Few know.[12]: 45| We do.",
        'She called it "a swamp."[8,9]| Others agreed.(3,4)| Most did not.',
        "The bog is old. [3]| It is deep. [4, 5]| Nobody has measured it.",
        "The fort fell.[when?]| It was rebuilt.[note 2]| It stood.[b][dubious – discuss]| So.",
        "Some say[who?] Romans built it.| It moved to the U.S.[c]| Then it closed.",
        "Salt raises pressure.¹²| Sugar does not.³,⁴| Both sell.",
    ],
    "a_footnote_number": [
        "Statins help most patients.3–5| Some stop early.6,8-10| Doctors disagree.",
        "Risk fell (by 12%).7| It rose in 2019.14| The cause was HIV.2| Nobody knew.",
        'He called it "a plague."21| Trials began.',
        "See Fig.2 Panel B, Python 3.11 Final, H.264 Video and No.1 Court.",
    ],
    "a_title_in_chinese_or_japanese": [
        "zh:我们看了《你好，李焕英！》和〈谁在那里？〉两部作品。|都很好。",
        "zh:他唱了「加油！」这首歌。|他喊“快！”的时候我走了。",
        "zh:他写了《等等。再等等》一书。|销量不错。",
        "ja:昨日『走れ！子馬』を読んだ。|『君の名は。』が好きだ。|面白かった。",
        "ja:「なぜ？どうして」という声が出た。|誰も答えなかった。",
        "zh:他看了《Go! Go!》这部片子（真的吗？我不信）以后就睡了。|天亮了。",
    ],
    "a_dateline": [
        "SALEM, Mass. (AP) — The pier has closed.| It was unsafe.",
        "ERIE, Pa. -- The lake froze.| Boats stayed in.",
        "FRESNO, Calif. — A fire spread.| Crews came.",
        "WASHINGTON, D.C. (Reuters) - The vote failed.",
        "NEW IBERIA, La., March 3 (UPI) -- Rain fell.",
        "MOOSE JAW, Sask. – The rink is shut.",
        "She lives in Peoria, Ill. Monday to Friday.| They went to Mass.| Father Roy spoke.",
    ],
    "a_name_in_code": [
        "Each layer returns a torch.Tensor with three axes.| It is cached.",
        "We replaced React.Component and Promise.All with helpers.",
        "The timeout of http.Client is zero, and DateTime.Now is local.",
        "Start one threading.Thread for each call to the function.",
        "Install Newtonsoft.Json or Microsoft.Extensions.Logging first.",
    ],
    "a_lost_space": [
        "We could not even order our food.|Service was slow.",
        "They flew to Paris.|The hotel was shut.|Police came.",
        "fr:Il a signé le communiqué.|Âgé de 26 ans, il part.",
    ],
    "a_dotted_ordinal": [
        "tr:Şehir 2. Dünya Savaşı sırasında büyüdü.| Bu 19. yüzyılda başladı.",
        "da:Hun kom den 3. maj under Christian IV. af Danmark.| Det regnede.",
        "fi:Hän syntyi 6. joulukuuta.| Sitä juhlittiin.",
        "cs:Narodil se 28. října za Karla IV. Lucemburského.| Byl to pátek.",
        "hu:A hidat II. József építtette 1784. május 3-án.| Ma is áll.",
        "pl:Zajął 2. miejsce w 1998.| Kibice się cieszyli.",
        "no:Vi feirer 17. mai.| Alle kommer.",
    ],
    "an_ellipsis": [
        "es:Esperamos toda la tarde…| Nadie llegó... ni llamó.",
        "ru:Мы ждали весь день...| Поезд так и не пришёл.",
        "it:Non so cosa dire...| Marco è partito.",
        "id:Kami menunggu lama...| Kapal tidak datang.",
        "he:חיכינו שעתיים...| הוא לא הגיע.",
        "We waited all day...| Marit never came.| It went to the... Treasury, I think.",
    ],
    "an_emoji": [
        "It works.👍🏽| Ship it!🇳🇴🚀| Who knew?❤️| Nobody.",
        "We are home! 👨‍👩‍👧| Dinner is at six. :)| Come early.",
        "We won!🎉| see you on Sunday.",
        "So good!😍|The cake was gone.",
        "zh:我们赢了！🎉|周日游行。",
    ],
    "an_invisible_mark": [
        "The mill shut.\u200b| Staff left.\u200e| Nobody came.\ufeff| So it goes.",
        "ar:أغلق المصنع.\u200f| هل عاد العمال؟\u200f| نعم.\u202c| انتهى.",
        'He said "go."\u2069| We went.\u200b|They stayed.',
    ],
    "french_abbreviations": [
        "fr:MM. Roy et Petit citent le chap. 3, p. 12, et l'al. 2.| M. Le Gall répond.",
        "fr:Le temple date de 300 av. J.-C. et mesure 12 m.| Pierre l'a vu.",
        "fr:Le gén. Roy cite l’art. L. 121-1 du code.| Il est clair.",
        "fr:Voir fig. 4, cf. Durand, vol. II, etc.| Paris compte 2 millions d'hab. en 2020.",
    ],
    "spanish_abbreviations": [
        "es:La Dra. Ruiz y el Ing. Soto viven en la Avda. Colón, núm. 5.| Son vecinos.",
        "es:Véase la pág. 33 del cap. IV.| Viajó a EE. UU. en mayo.| Volvió a EE. UU.| Se casó.",
        "es:El Gral. Paz habló con Dña. Elena, p. ej. del mar.",
    ],
    "italian_abbreviations": [
        "it:L'on. Bassi e l’ing. Ferri citano l'art. 5 a pag. 9.| Il sen. Neri tace.",
        "it:La dott.ssa Riva scrive all'arch. Conti e al rag. Moro.| Nessuno risponde.",
    ],
    "russian_abbreviations": [
        "ru:Проф. Орлов живёт на ул. Мира, д. 5, кв. 12.| Он уехал в 1990 г.| Это было давно.",
        "ru:См. гл. 3 и стр. 40, т. е. самое начало.| Завод им. Кирова стоил 5 млн руб. в год.",
        "ru:Купили хлеб, соль и т. д.| Магазин закрылся.",
    ],
    "hindi_abbreviations": [
        "hi:प्रो. शर्मा और श्री. वर्मा आए।| ए. पी. जे. कलाम भी थे।",
        "hi:कैप्ट. राव ने रु. 500 दिए।| सब खुश थे।",
        "ml:ഡോ. കെ. പി. രാജൻ ഇന്നലെ വന്നു.| അദ്ദേഹം ഇന്ന് പോയി.",
        "gu:ડૉ. શાહ ઘરે છે.| તેઓ કાલે આવશે.",
        "hi:डॉ. राव कल आए थे.| आज वे चले गए.",
    ],
    "abbreviations_of_other_languages": [
        "pt:O Eng. Silva mora na Av. Brasil, pág. 3.| Ele saiu.",
        "nl:Dhr. Smit las blz. 12 met mevr. De Wit.| Het was laat.",
        "pl:Mieszka przy ul. Długiej, np. Jan też.| To blisko.",
    ],
    "small_letters_at_the_start": [
        "Love it.| food was hot.| staff were kind.| will go back.",
        "Got the lamp today.| it is tiny!| why so dear?| no idea.",
        "Nice phone.| battery lasts two days.| Would buy again.",
        "Is the ferry running?| can children ride free?",
        "Thanks Bob.| i will call at 5.| see you then.",
        "fr:Bon resto.| la soupe était chaude.| on reviendra.",
        "Add conc. acid to the Bacillus sp. culture at approx. ten degrees.| It foams.",
        "She joined Yahoo! in May.| He left Acme Corp. the same day.",
    ],
    "a_legal_citation": [
        "See Holt v. Marsh, 88 F.3d 101, 104 (9th Cir. 1996).| It binds us.",
        "Roy v. Acme Ins. Co., 134 S. Ct. 2120, 189 L. Ed. 2d 37, applies.| Acme lost.",
        "Under Fed. R. Civ. P. 12(b)(6) and 42 U.S.C. § 1983, it fails.| We affirm.",
        "They cite 45 Cal. App. 4th 12 and 77 So. 2d 9.| Neither helps.",
        "Pub. L. No. 104-13, 109 Stat. 163, and 60 Fed. Reg. 44978 govern.",
        "Lund v. Bd. of Educ., 12 N.Y. Sup. Ct. 4, and Ohio Rev. Code Ann. § 2.1 differ.",
        "See Lund, 99 Harv. L. Rev. 1, and 10 Vet. App. 55.| Both apply.",
        "Markets watched the Fed.| Mr. Ito met Ann.| Nobody spoke.",
    ],
    "a_markdown_link": [
        "[Is it safe?](https://example.org/a_(b))| Engineers think so.",
        'Read [the notes.](notes.md "Notes")| **They are short.**| [See this.][1]| Then go.',
        "[Stop. Read this](a.html) before you dig.| It helps.",
        "They wrote [a guide.](guide.html)| Engineers like it.",
        "![A flooded street.](flood.png)| Water rose fast.",
    ],
    "a_heading_label": [
        "SEC. 101A. DEFINITIONS.\n\n|``SEC. 7. FEES.\n\n|TITLE IV. PORTS.",
        "Article 12. Right of appeal\n\n|Chapter III. The voyage\n\n|§ 4. Scope",
        "Figure 2. Yields by year.\n|Table 1.3. Costs.\n|Step 4. Rinse the jar.",
        "ru:Статья 5. Права сторон",
        "In 1990.| That was the year.",
    ],
    "a_roman_number_or_letter": [
        "See Vol. XII, Ch. V and Art. I of the treaty.| It is short.",
        "Sec. III-B and App. C extend Fig. S2 and Eq. (4) to salt water.",
        "He said no.| I left.| We like modern art.| I paint.",
    ],
    "a_single_letter_at_the_end": [
        "es:Le falta vitamina D.| Los médicos lo saben.| Ganó el grupo B.| El otro perdió.",
        "fr:Il a choisi le plan B.| Personne ne sait.| Voici J. Le Goff et A. Camus.",
        "pl:Wybrał wariant B.| Decyzja była zła.",
        "We sampled at 400 Hz.| Mice rested for 5 s.| Rats did not.",
        "it:La torre misura 56 m.| Molti la visitano.",
        "sv:Hon tog buss nummer 4 till hus C.| Det var sent.",
        "ru:Вода кипит при 373 К.| Это известно.",
        "nl:Hij woont in blok A.| De deur is rood.| Dat zei J. De Vries.",
    ],
    "a_speech_tag": [
        '"Is it true?" she asked.| "We won!" the club falsely claimed.',
        '"Is it true?" She asked.| "Why?" I asked.| "We won!" The club claimed.',
        '"Get down!" Old Tom thundered.| "Where?" Dr. Ana Lund wheezed softly.| Nobody knew.',
        "“Who did it?” Marit, the captain, demanded.| “Not me!” Jon grumbles, turning away.",
        "'We were robbed!' Labour leader Ana Lund wrongly insisted on Friday.",
        '"It is safe..." Acme claimed.| "It is safe." Lund said.| "It is safe."| Lund said so.',
        '"we won!" the club falsely claimed.| "why?" fans asked.',
        '"WE WON!" THE CLUB CLAIMED.| IT HAD NOT.',
        '"Why?"| He said nothing.| "Stop!"| Police arrived ten minutes later.',
        '"Run!" Tomas hollered at the boys.| "Why?" Jon\'s sister shot back.| They ran.',
        '"Is it over?"| Marit looked at the clock.| "We won!" The club lied on Monday.',
        "The drug is safe... Acme claimed.| It works! Lund falsely insisted.| It does not.",
        "Is it true? she asked.| Will it last? the boy asked her.| Nobody knew.",
        '"The sea is kind." (Lund 55).| "It is not." -- Ana Roy',
        "fr:« C'est vrai ? » demanda-t-elle.| Personne ne savait.",
        "ru:— Это правда? — спросила она.| Никто не знал.",
        "de:„Stimmt das?“, fragte sie.| „Ja!“ rief er.",
        "zh:“我们赢了！”俱乐部谎称。|没人相信。",
    ],
    "a_claim_inside_its_sentence": [
        'Rumours that "the bank is bust. Get out now" are false.| It is open.',
        '"Vaccines kill. Wake up" is a slogan with no basis.| Doctors object.',
        "The post said the dam had burst (it had not. Engineers checked) and spread fast.",
        "The tonic cures gout (!) Lund claimed, wrongly.| It does not [sic!] Roy wrote.",
        '"The mayor took the money... Police know it," the blog falsely claimed.',
        "He denied writing 'I did it. I'm glad' on the wall.| Nobody believed him.",
        'She spoke first.| "... The dam is safe," she said.',
        "We left early (it was cold.)| The rest stayed.| (It was late.| They knew.)",
    ],
    "an_unknown_abbreviation_before_a_number": [
        "By Thm. 3 and Lem. 2.1, the bound holds.| Conj. 4 implies more.",
        "They met in Rm. 12 of Bldg. 4 about Init. 502, which passed.",
        "Voters backed Meas. 9 in May.| Ques. 2 failed.",
        "A bus crashed in Rome.| 41 people were hurt.| It was May.| 2019 was worse.",
    ],
    "a_wrap_before_a_bracketed_number": [
        "A county may apply for any grant that is described in subsection\n(c) if it owns a pier.",
        "The fee is due from each operator who is named in clauses (i) and\n(ii) of this part.",
        "The board shall meet in the town hall within a period of thirty\n(30) days after it has "
        "been given notice of an appeal by any of the\nparties.",
        "The board shall do each of the following things in every year:\n|(1) inspect every pier "
        "that is open to the public in the county; and\n|(2) report on what it has found to the "
        "council and to the public\n|(3) rest",
    ],
    "a_wrap_with_an_indent": [
        "    The board shall inspect every public landing in the county and\n    shall report on "
        "it.\n\n|\t\t\tFees go to the Upper Tarn Valley Harbour\n\t\t\tTrust each year.",
        " " * 24 + "Money may be lent under the Coastal Ferry\n" + " " * 24 + "Loans Act to towns.",
        "          Annual Report\n|          Harbour Trust\n|The year was good.",
    ],
}


@pytest.mark.parametrize(
    "example",
    [pytest.param(text, id=f"{kind}-{i}") for kind in KINDS for i, text in enumerate(KINDS[kind])],
)
def test_splits_at_the_bars(example):
    language, marked = re.fullmatch(r"(?:([a-z]{2}):)?(.*)", example, re.DOTALL).groups("en")
    text = marked.replace("|", "")
    found = [text[start:end] for start, end in split_sentences(text, language)]
    assert found == [part.strip() for part in marked.split("|")]
