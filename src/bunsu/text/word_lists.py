"""The closed classes of English, and the common verbs whose forms cannot be told from their spelling."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _pairs(text: str) -> dict[str, str]:
    return {key: value for key, _, value in (item.partition(":") for item in text.split())}


AUXILIARIES = words("""
    is are was were isn't aren't wasn't weren't has have had hasn't haven't hadn't does did do doesn't didn't don't
    will would can could may might must should cannot can't won't couldn't wouldn't
""")
PRONOUNS = words("he she it they we i you")
DETERMINERS = words("the a an his her its their our my your this these those some many several no all each both")
OBJECTS = DETERMINERS | words("him them it us me himself herself themselves that")
ADVERBS = words("""
    also then later soon thus now still often never already again once first even always sometimes thereafter instead
    further therefore eventually finally subsequently gradually immediately currently recently previously usually
""")
SUBORDINATORS = words(
    "although though because since as when whenever while whereas if unless after before until once whether even"
)
RELATIVES = words("that which who whom whose where what how why")
PREPOSITIONS = words("""
    in on at by for from to of with without during under over through into among between against around about
    despite according like unlike upon within due following including such
""")
# First words that are surely not names.
OPENERS = (PRONOUNS | DETERMINERS | ADVERBS | SUBORDINATORS | PREPOSITIONS) - {"i"} | words(
    "there that one two three most other others another people police officials today nothing every however"
)

# Forms that can only be a finite verb, and those that can also be a participle.
FINITE = words("""
    became came went took gave began wrote grew rose fell ran saw knew drew threw spoke broke chose drove flew ate
    wore withdrew underwent undertook overcame overthrew arose sank sang stole died said says becomes includes remains
    seems appears contains consists refers continues exists serves shows comes goes takes makes gives believes
    describes tells provides requires allows belongs depends involves represents suggests indicates expects wants
""")
PAST_OR_PARTICIPLE = words("""
    made built left held sent won lost led met fought told found brought bought sold taught thought kept got spent
    paid sought caught fled felt heard stood put struck shot laid meant
""")
NOT_VERBS = words("hundred sacred indeed red bed need speed seed feed breed deed creed naked united proceed exceed")
DESCRIBING = words("called named titled entitled located based related aged dated armed alleged")
PAST = words("was were said told won made took became")

# Participles and their past tense. The subject does an action; the whole event has a result.
ACTIONS = _pairs("""
    saying:said adding:added stating:stated noting:noted claiming:claimed calling:called citing:cited
    describing:described urging:urged warning:warned telling:told arguing:argued explaining:explained
    accusing:accused asking:asked insisting:insisted winning:won beating:beat defeating:defeated scoring:scored
    becoming:became taking:took receiving:received serving:served finishing:finished losing:lost using:used
""")
RESULTS = _pairs("""
    making:made causing:caused leaving:left resulting:resulted leading:led killing:killed injuring:injured
    forcing:forced bringing:brought giving:gave allowing:allowed prompting:prompted creating:created
    marking:marked wounding:wounded destroying:destroyed damaging:damaged ending:ended raising:raised
    sparking:sparked triggering:triggered enabling:enabled putting:put sending:sent reducing:reduced
""")

TITLES = words("President Minister Secretary Senator Governor Mayor Judge Chancellor Professor Dr Dr. spokesman leader")
# Nouns that "it" can stand for.
THINGS = words("""
    temple shrine castle company government group station line building book city town village school organization
    agency ministry team bank court law bill report system area train plane aircraft ship storm fire name word term
    festival river road clan army party committee council university museum project program site country film work
    corporation airlines airways association institute province prefecture island news series
""")
